"""Compile programs and run them. A missing compiler is an error, and never a success."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

COMPILERS = {
    ".pas": ["fpc", "-Cro", "-oprogram"],
    ".c": ["gcc", "-std=c11", "-pedantic", "-Wall", "-Wextra", "-oprogram"],
    ".cpp": ["g++", "-Wall", "-oprogram"],
}
JAVAC = ["javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-Xlint", "--release", "11"]
# Java takes a second to start, so one machine runs many programs, each in a package of its own.
RUN_ALL = """
import java.io.*;

public class RunAll {
  static PrintStream file(String name) throws IOException {
    return new PrintStream(new BufferedOutputStream(new FileOutputStream(name)));
  }

  public static void main(String[] classes) throws Exception {
    PrintStream errors = System.err;
    for (String name : classes)
      try (PrintStream out = file(name + ".out"); PrintStream err = file(name + ".err")) {
        System.setOut(out);
        System.setErr(err);
        Class.forName(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
      } finally {
        System.setErr(errors);
      }
  }
}
"""


class Output(NamedTuple):
    stdout: str
    stderr: str


def _run(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return Output(done.stdout, done.stderr)


def _build(command, folder):
    assert _run(command, folder).stderr == ""


def execute(filename, source, folder):
    """What one program prints."""
    suffix = Path(filename).suffix
    if suffix == ".java":
        return execute_java([(filename, source)], folder)[0]
    (folder / filename).write_text(source, "utf-8")
    if suffix == ".py":
        return _run([sys.executable, filename], folder)
    _build([*COMPILERS[suffix], filename], folder)
    return _run([folder / "program"], folder)


def execute_java(programs, folder):
    """What each of many programs prints. Each is given as its file's name and its text."""
    (folder / "RunAll.java").write_text(RUN_ALL)
    files, classes = ["RunAll.java"], []
    for index, (filename, source) in enumerate(programs):
        package = f"program{index}"
        (folder / package).mkdir()
        (folder / package / filename).write_text(f"package {package}; {source}", "utf-8")
        files.append(f"{package}/{filename}")
        classes.append(f"{package}.{Path(filename).stem}")
    _build([*JAVAC, *files], folder)
    _run(["java", "-cp", ".", "RunAll", *classes], folder)
    return [
        Output(*((folder / f"{name}.{stream}").read_text() for stream in ("out", "err")))
        for name in classes
    ]


class Batch:
    """Programs by key. Each runs when it is asked for, except that all the Java runs together."""

    def __init__(self, programs, tmp_path_factory):
        self.programs, self.folders, self.outputs = programs, tmp_path_factory, {}

    def __getitem__(self, key):
        if key not in self.outputs:
            folder = self.folders.mktemp("programs")
            java = {key: each for key, each in self.programs.items() if each[0].endswith(".java")}
            if key not in java:
                return execute(*self.programs[key], folder)
            self.outputs = dict(zip(java, execute_java(java.values(), folder), strict=True))
        return self.outputs[key]
