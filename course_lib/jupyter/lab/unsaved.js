// Saves a notebook as the next backup of a path, named as course/folder.py names them.
export async function backUp(contents, path, content) {
  const folder = await contents.get(path.replace(/\/?[^/]*$/, ""), { content: true });
  const taken = new Set(folder.content.map((file) => file.path));
  const backup = (number) => path.replace(/(\.ipynb)?$/, `.backup-${number}.ipynb`);
  let number = 1;
  while (taken.has(backup(number))) number++;
  await contents.save(backup(number), { type: "notebook", format: "json", content });
  return backup(number);
}

// `reset` can back up only what was saved. So before a notebook is reloaded from disk, its unsaved
// work becomes a backup too.
export default function keepUnsaved(app, { context }) {
  const revert = context.revert.bind(context);
  context.revert = async () => {
    const { model, path } = context;
    if (model.dirty) await backUp(app.serviceManager.contents, path, model.toJSON());
    return revert();
  };
}
