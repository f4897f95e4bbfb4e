# Sourced by `run` and `test`. `prepare EXTRAS` makes .venv in the checkout, or brings it up to date
# with pyproject.toml, and leaves its interpreter in $python.

root=$(cd "$(dirname "$0")/.." && pwd)
python="$root/.venv/bin/python"
# Numba's last wheels for Intel Macs are for Python 3.13.
fits='import platform, sys
is_intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
sys.exit(sys.version_info < (3, 11) or is_intel_mac and sys.version_info >= (3, 14))'

find_python() {
    for name in ${PYTHON:+"$PYTHON"} python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        if "$name" -c "$fits" 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "error: Python 3.11 or later is needed, and on an Intel Mac 3.13 at most;" \
        "if it is not on the path, name it in PYTHON" >&2
    return 2
}

prepare() {
    stamp="$root/.venv/installed$1"
    wanted="$root $(cksum <"$root/pyproject.toml")"
    if [ -x "$python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Setting up $root/.venv; this happens once." >&2
    if ! "$python" -m pip --version >/dev/null 2>&1; then
        base=$(find_python)
        "$base" -m venv --clear "$root/.venv" >&2
    fi
    (cd "$root" && "$python" -m pip install --quiet --disable-pip-version-check --editable ".$1") >&2
    echo "$wanted" >"$stamp"
}
