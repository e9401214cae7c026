import json
import os
import subprocess

import pytest


class Elbo:
    """The command, run in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder

    def run(self, *arguments):
        return subprocess.run(
            [os.environ["ELBO"], *arguments], cwd=self.folder, capture_output=True, text=True, check=False
        )

    def cases(self, task):
        text = self.run("cases", task).stdout
        (self.folder / f"{task}.json").write_text(text)
        return json.loads(text)["cases"]

    def check(self, task):
        run = self.run("check", task, "answers.json", "--json")
        report = json.loads(run.stdout)
        assert run.returncode == (report["verdict"] == "wrong")
        return report


@pytest.fixture
def elbo(tmp_path):
    return Elbo(tmp_path)
