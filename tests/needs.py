"""A test that needs what this machine could not get skips, and says what. With --no-skips, it fails.

Most tests need no mark: nestsum's own error for a missing extra, spaCy model or download becomes the skip.
"""

import shutil

import pytest

from nestsum import MissingExtraError, ModelError

# No installer can supply these, so even CI may skip them.
NO_SHARED = "needs ../shared"
_EXCUSED = (NO_SHARED, "needs POSIX")


def program(name):
    """Its path, or else the test skips."""
    return shutil.which(name) or pytest.skip(f"needs the program {name}")


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="fail a test that would skip for something installable"
    )


def _skip_if_missing():
    try:
        return (yield)
    except MissingExtraError as error:
        pytest.skip(str(error))
    except ModelError as error:
        if "could not be downloaded" not in str(error):
            raise
        from huggingface_hub import constants

        # Later tests need not wait through the hub's retries again.
        constants.HF_HUB_OFFLINE = True
        pytest.skip(str(error))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    return (yield from _skip_if_missing())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    return (yield from _skip_if_missing())


def _judged(report, config):
    if report.skipped and config.getoption("--no-skips") and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2]
        if not any(excuse in reason for excuse in _EXCUSED):
            report.outcome, report.longrepr = "failed", f"--no-skips: {reason}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _judged((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _judged((yield), collector.config)
