"""The workspace can be installed as the docs say."""

import json
import subprocess


def test_there_is_one_binary_so_that_cargo_install_needs_no_package_name(root):
    metadata = subprocess.check_output(["cargo", "metadata", "--no-deps", "--format-version", "1"], cwd=root)
    targets = [target for package in json.loads(metadata)["packages"] for target in package["targets"]]
    assert [target["name"] for target in targets if "bin" in target["kind"]] == ["barpoint"]
