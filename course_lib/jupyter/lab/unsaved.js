// `reset` can back up only what was saved. So before a notebook is reloaded from disk, its unsaved
// work becomes the next backup, named as course/folder.py names them.
export default function keepUnsaved(app, { context }) {
  const { contents } = app.serviceManager;
  const revert = context.revert.bind(context);
  context.revert = async () => {
    if (context.model.dirty) {
      const folder = await contents.get(context.path.replace(/\/?[^/]*$/, ""));
      const taken = new Set(folder.content.map((file) => file.path));
      const backup = (number) => context.path.replace(/(\.ipynb)?$/, `.backup-${number}.ipynb`);
      let number = 1;
      while (taken.has(backup(number))) number++;
      const content = context.model.toJSON();
      await contents.save(backup(number), { type: "notebook", format: "json", content });
    }
    return revert();
  };
}
