# Makes or refreshes .venv. Sourced by start and test, which set $extras.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

if [ ! -x "$venv/bin/pip" ]; then
    for python in python3 python3.13 python3.12 python3.11 python ""; do
        if [ -z "$python" ]; then
            echo "docketsift needs Python 3.11 or newer." >&2
            exit 1
        fi
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
    done
    "$python" -m venv "$venv"
fi

stamp=$venv/installed$extras
wanted=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)
if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
    echo "Installing into $venv. The first time, this takes a minute or two." >&2
    "$venv/bin/pip" install --quiet --disable-pip-version-check \
        --constraint "$root/constraints.txt" --editable "$root$extras" >&2
    echo "$wanted" >"$stamp"
fi
