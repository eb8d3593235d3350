# What PyInstaller bundles. build.py runs this.
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from licences import write_licences

found = Analysis(
    ["start.py"],
    datas=collect_data_files("battlespace") + copy_metadata("battlespace"),
    binaries=collect_dynamic_libs("ortools"),
    # Compiled modules import these, or they are imported by name, where PyInstaller cannot see it.
    hiddenimports=[*collect_submodules("chardet"), *collect_submodules("shellingham"), "_ruamel_yaml"],
    # Libraries can use these, but we never do. GNU Readline would also put the whole under the GPL.
    excludes=["PIL", "pytest", "readline", "setuptools", "tkinter"],
)
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="battlespace", console=True, upx=False)
folder = Path(COLLECT(program, found.binaries, found.datas, name="Battlespace", upx=False).name)

shutil.copy(Path(SPECPATH, "READ-ME.txt"), folder)
write_licences([source for _, source, _ in found.pure + found.binaries + found.datas if source], folder / "licences")
