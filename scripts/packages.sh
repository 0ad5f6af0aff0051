# shellcheck shell=bash disable=SC2034  # the scripts that source this file use the lists
# The Debian 12 packages that the project needs, and how to get them.

BUILD_PACKAGES=(
    meson ninja-build pkg-config gcc libc6-dev libglib2.0-dev
    libxcb1-dev libxcb-shm0-dev libxcb-damage0-dev libxcb-xtest0-dev libxcb-record0-dev
    libxcb-xfixes0-dev libxcb-xkb-dev libxkbcommon-dev libxkbcommon-x11-dev libx11-data
    libtesseract-dev tesseract-ocr-fra tesseract-ocr-eng
    libsqlite3-dev libpq-dev libjansson-dev libspng-dev libzstd-dev libsodium-dev libcsv-dev
    libturbojpeg0-dev libxcb-randr0-dev libxcb-screensaver0-dev libpango1.0-dev fonts-dejavu-core
    libxlsxwriter-dev gnumeric locales-all libsoup-3.0-dev
    libvncserver-dev freerdp2-dev libgnutls28-dev glib-networking zlib1g-dev libyaml-dev
    gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev libxxhash-dev
)
# Another build of Node.js brings its own npm, and conflicts with Debian's.
command -v npm >/dev/null || BUILD_PACKAGES+=(npm)

# The private desktop, and the application of the demo's first task.
DEMO_PACKAGES=(
    python3 python3-pil xvfb openbox xdotool x11-xkb-utils x11-xserver-utils
    eqonomize libqt5svg5 qttranslations5-l10n locales
)

# Opens the tour in a browser; shows the private desktop in a window.
WINDOW_PACKAGES=(xdg-utils xserver-xephyr)

OTHER_TASK_PACKAGES=(adwaita-icon-theme librsvg2-common keepassxc tkremind libfaketime)

# For scripts/package.
DEB_PACKAGES=(build-essential debhelper)

# For scripts/fuzz. llvm names the lines of a report.
FUZZ_PACKAGES=(clang libclang-rt-dev libomp-14-dev libstdc++-12-dev llvm procps)

# For scripts/coverage.
COVERAGE_PACKAGES=(gcovr rsync)

# Only the long tests of the package use these, and install them.
DEB_TEST_PACKAGES=(git lintian mmdebstrap systemd desktop-file-utils)

TEST_PACKAGES=(
    man-db
    libx11-dev fonts-liberation2 xinput python3-gi gir1.2-gtk-3.0 python3-openpyxl libreoffice-calc
    clang-format clang-tidy libomp-14-dev shellcheck mypy python3-typeshed python3-pytest python3-venv
    python3-numpy chromium procps postgresql
    x11vnc tigervnc-standalone-server tigervnc-tools freerdp2-shadow-x11 winpr-utils openssl
    wine wine64 libxinerama1 python3-websocket
)

# For scripts/bench: a web application, a browser, and what Airtest's OpenCV loads.
BENCH_PACKAGES=(adminer php-cli php-sqlite3 chromium python3-websocket python3-venv libgl1)

# Debian 12 has no ruff.
RUFF_VERSION=0.17.8

# Only a test uses these, as the reference for the nearest-neighbour search.
FAISS_VERSION=1.16.1
NUMPY_VERSION=2.4.6

# Holds the API against its description.
SCHEMATHESIS_VERSION=4.32.5

install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian. Install the equivalents of: ${missing[*]}" >&2
        return 1
    fi
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
        apt-get -qq -o DPkg::Lock::Timeout=600 -o Dpkg::Use-Pty=0)
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Once, into a folder of its own.
pip_install() {
    local venv=$1
    shift
    [[ -f $venv/installed ]] || {
        /usr/bin/python3 -m venv "$venv" && "$venv/bin/pip" install --quiet "$@" &&
            touch "$venv/installed"
    }
}
