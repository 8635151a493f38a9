import pytest
from packaging.tags import mac_platforms

import wheel_hook


@pytest.mark.parametrize(
    ("python", "machine", "tag"),
    [
        ("macosx-14.6-arm64", "arm64", "macosx_14_0_arm64"),
        ("macosx-15-x86_64", "x86_64", "macosx_15_0_x86_64"),
        ("macosx-10.9-universal2", "arm64", "macosx_11_0_arm64"),
        ("macosx-10.9-universal2", "x86_64", "macosx_10_12_x86_64"),
        ("macosx-10.15-x86_64", "x86_64", "macosx_10_15_x86_64"),
    ],
)
def test_a_mac_gets_a_tag_that_installers_accept(monkeypatch, python, machine, tag):
    monkeypatch.delenv("MACOSX_DEPLOYMENT_TARGET", raising=False)
    monkeypatch.setattr("sysconfig.get_platform", lambda: python)
    monkeypatch.setattr("platform.machine", lambda: machine)
    assert wheel_hook.platform_tag() == tag
    assert tag in set(mac_platforms((15, 1), machine))


@pytest.mark.parametrize(
    ("target", "tag"),
    [
        ("aarch64-unknown-linux-gnu", "linux_aarch64"),
        ("armv7-unknown-linux-musleabihf", "linux_armv7l"),
        ("powerpc64le-unknown-linux-gnu", "linux_ppc64le"),
        ("aarch64-apple-darwin", "macosx_11_0_arm64"),
        ("x86_64-apple-darwin", "macosx_10_12_x86_64"),
        ("i686-pc-windows-msvc", "win32"),
        ("x86_64-pc-windows-gnu", "win_amd64"),
    ],
)
def test_a_wheel_for_another_target_gets_its_tag(monkeypatch, target, tag):
    monkeypatch.delenv("MACOSX_DEPLOYMENT_TARGET", raising=False)
    assert wheel_hook.platform_tag(target) == tag


def test_a_target_with_no_known_tag_is_refused():
    with pytest.raises(RuntimeError, match="aarch64-linux-android"):
        wheel_hook.platform_tag("aarch64-linux-android")
