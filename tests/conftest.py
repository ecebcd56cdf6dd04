import gc
from contextlib import contextmanager

import pytest
from needs import missing_extra

# PyTorch, Numba and the tests themselves leave millions of objects that each full collection would go through.
gc.set_threshold(50_000, 20, 100)


@pytest.fixture(autouse=True, scope="session")
def _receipts_stay_out_of_the_users_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MORPHKEY_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


class _Module(pytest.Module):
    def collect(self):
        with _skipped_without_extras():
            return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    return _Module.from_parent(parent, path=module_path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    with _skipped_without_extras():
        return (yield)


pytest_runtest_setup = pytest_runtest_call


@contextmanager
def _skipped_without_extras():
    try:
        yield
    except Exception as error:
        if reason := missing_extra(error):
            pytest.skip(reason, allow_module_level=True)
        raise
