"""run.py, on machines that it is made to believe in."""

import pytest

import run


@pytest.mark.parametrize(
    ("system", "machine", "build", "minor", "refusal"),
    [
        ("Linux", "x86_64", "linux-x86_64", 10, "needs Python 3.11 or later"),
        ("Darwin", "x86_64", "macosx-10.15-universal2", 14, "Intel Mac, .* 3.11 to 3.13"),
        ("Windows", "ARM64", "win-arm64", 11, "on ARM, .* 3.12 to 3.14"),
    ],
)
def test_a_python_without_wheels_gets_one_line(system, machine, build, minor, refusal):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("platform.system", lambda: system)
        patch.setattr("platform.machine", lambda: machine)
        patch.setattr("sysconfig.get_platform", lambda: build)
        patch.setattr("sys.version_info", (3, 13))
        run.check_python()
        patch.setattr("sys.version_info", (3, minor))
        with pytest.raises(SystemExit, match=refusal):
            run.check_python()
