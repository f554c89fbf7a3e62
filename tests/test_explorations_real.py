"""The explorations on the published tables. nbval runs them on the stand-ins."""

import nbformat
import pytest
from nbclient import NotebookClient

import course_lib as cl
from course_lib import paths
from course_lib.checker.catalogue import lesson_in
from course_lib.jupyter.verdicts import VERDICT_TYPE
from course_lib.lessons.folders import find_lesson


@pytest.mark.parametrize("name", ["explore_happiness", "explore_brain_age"])
def test_every_claim_and_solution_holds_on_the_real_table(name, published, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(paths.NOTEBOOKS / "instructor" / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600, store_widget_state=False).execute(cwd=tmp_path)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    assert "REAL DATA" in printed and "SIMULATED DATA" not in printed
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    records = filter(None, (output.get("data", {}).get(VERDICT_TYPE) for output in outputs))
    verdicts = {each["id"]: each["status"] for each in records if each["kind"] == "exercise"}
    assert verdicts == dict.fromkeys(lesson_in(find_lesson(name)).exercises, "correct")


def test_the_suggested_happiness_model_gives_the_published_results(published):
    countries = cl.load("happiness")
    well_off = {
        "log_gdp_per_capita": 10,
        "social_support": 0.8,
        "healthy_life_expectancy_at_birth": 70,
    }
    model = cl.fit("happiness_score ~ " + " + ".join(well_off), countries)
    scores = cl.metrics(countries["happiness_score"], model.fittedvalues)
    assert [scores["r2"], scores["rmse"]] == pytest.approx([0.7215, 0.5946], abs=5e-5)
    assert cl.predict(model, well_off)["fit"].item() == pytest.approx(5.848, abs=5e-4)
