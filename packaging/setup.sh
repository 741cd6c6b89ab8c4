#!/usr/bin/env bash
# Usage: setup.sh [test] [lint] [cuda]
# Installs what is missing for building Sortie on Debian or Ubuntu and, if asked, for testing and linting it.
# System packages come through apt. LibTorch, Python and the cross compiler go below ~/.cache/sortie-build, or $SORTIE_DEPS.
set -euo pipefail
# shellcheck source=packaging/common.sh
. "$(dirname "$0")/common.sh"
# shellcheck source=packaging/cross.sh
. "$root/packaging/cross.sh"

build_packages=(
    build-essential ca-certificates ccache cmake git mold ninja-build openssh-client pkg-config python3-venv
    qt6-base-dev qt6-charts-dev qt6-qpa-plugins qt6-svg-dev qtkeychain-qt6-dev
    libexif-dev libwebp-dev
    libfontconfig-dev libfreetype-dev libjpeg-dev libopencv-dev libpng-dev libsqlite3-dev libssh-dev libssl-dev
    libvterm-dev libxxhash-dev libyaml-cpp-dev libyaml-dev libzstd-dev nlohmann-json3-dev rapidjson-dev zlib1g-dev
    libarchive-dev libbz2-dev libexpat1-dev liblzma-dev libmicrohttpd-dev nettle-dev
    libinih-dev libprotozero-dev libtomlplusplus-dev libtree-sitter-dev libutfcpp-dev
    qt6-l10n-tools qt6-tools-dev qt6-translations-l10n fonts-dejavu-core fonts-inter fonts-noto-cjk fonts-noto-color-emoji
    "binutils-${other_cpu/_/-}-linux-gnu"
)
# Each of these exists in only some releases.
optional_packages=(libjitterentropy3-dev libqt6opengl6-dev qt6-svg-plugins qt6-wayland)
test_packages=(
    busybox-static dbus-bin dbus-daemon gnome-keyring htop iproute2 libpam-oath oathtool openssh-server openssl
    procps rsync softhsm2 strace tcsh tmux util-linux vim
    chromium curl patchelf rclone wrk xvfb
)
# Only root can run the tests that start these.
cluster_packages=(
    containernetworking-plugins docker-registry iptables munge nftables podman slurm-client slurmctld slurmd
    bindfs krb5-admin-server krb5-kdc krb5-user
)
lint_packages=(clang-format-19 shellcheck)

micromamba=$deps/bin/micromamba
uv=uv==0.14.0 # src/protocol/toolplace.h names this release too.
micromamba_release=2.9.0=0
# These are the sums of the programs, not of their packages.
declare -A uv_sums=(
    [x86_64]=fa0da7c0e457a274625d0b25a6d843287049f9354434196ded3b863323ce50c5
    [aarch64]=f69a9cec30bd34806278ee798c4a4c7293b910d72b481e459301b4262998c3b2
)
declare -A micromamba_sums=(
    [x86_64]=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3
    [aarch64]=9f93b974adcb4d166996af969b6cd371287d1a3e52733704727884d9b74cb7a7
)

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "Installing system packages needs root or sudo. As root, run: $*"
    fi
}

is_installed() {
    local known
    # shellcheck disable=SC2016 # The fields are dpkg's.
    known=$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) || return 1
    [[ $known == installed* ]]
}

install_packages() {
    command -v apt-get >/dev/null ||
        fail "This script needs apt. Elsewhere, install the libraries in docs/building.md and use CMake."
    local name missing=()
    for name in "$@"; do
        is_installed "$name" || missing+=("$name")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing ${missing[*]}"
    as_root apt-get update -q >&2
    for name in "${optional_packages[@]}"; do
        if apt-cache show "$name" 2>/dev/null | grep '^Package:' >/dev/null; then missing+=("$name"); fi
    done
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "${missing[@]}" >&2
}

# Usage: once NAME RECIPE COMMAND...; runs the command unless it has succeeded for this recipe before.
once() {
    local stamp=$deps/$1/.recipe recipe=$2
    shift 2
    [ "$(cat "$stamp" 2>/dev/null)" != "$recipe" ] || return 0
    "$@" >&2
    mkdir -p "${stamp%/*}"
    printf '%s' "$recipe" >"$stamp"
}

# Usage: verify FILE SHA256
verify() {
    [ "$(sha256sum <"$1")" = "$2  -" ] ||
        fail "The download of ${1##*/} does not have the checksum $2. Check the mirrors that pip and conda use."
}

make_venv() {
    local folder=$1
    shift
    /usr/bin/python3 -m venv --clear "$folder"
    "$folder/bin/pip" install -q "$@"
}

# Sortie also sends this one file to hosts that have no conda tool.
provide_micromamba() {
    [ ! -x "$micromamba" ] || return 0
    mkdir -p "$deps/bin"
    local found scratch=$deps/bootstrap
    if found=$(command -v micromamba); then
        cp "$found" "$micromamba.new"
    else
        say "Fetching micromamba from conda-forge"
        make_venv "$scratch/python" 'py-rattler==0.30.*' >&2
        "$scratch/python/bin/python" "$root/packaging/fetch_micromamba.py" "$scratch" >&2
        cp "$scratch/prefix/bin/micromamba" "$micromamba.new"
        rm -rf "$scratch"
    fi
    mv "$micromamba.new" "$micromamba"
}

# Usage: fetch_uv RELEASE PROCESSOR SHA256 FILE_NAME
# Machines are sent this too. Its makers' musl wheel holds one static file, which needs nothing of a machine's.
fetch_uv() {
    say "Fetching $1 for $2"
    local scratch=$deps/bootstrap
    /usr/bin/python3 -m venv --clear "$scratch"
    "$scratch/bin/pip" install -q --no-deps --only-binary :all: --platform "musllinux_1_1_$2" \
        --target "$scratch/wheel" "$1"
    verify "$scratch/wheel/bin/uv" "$3"
    mkdir -p "$deps/bin" "$deps/uv"
    cp "$scratch"/wheel/uv-*.dist-info/licenses/* "$deps/uv"
    mv "$scratch/wheel/bin/uv" "$deps/bin/$4"
    rm -rf "$scratch"
}

# Usage: provide_uv PROCESSOR
provide_uv() {
    local record=uv file=uv
    [ "$1" != "$other_cpu" ] || record=$1/uv file=uv-$1
    once "$record" "$uv ${uv_sums[$1]}" fetch_uv "$uv" "$1" "${uv_sums[$1]}" "$file"
}

conda_create() {
    local name=$1 description=$2
    shift 2
    say "Installing $description from conda-forge"
    MAMBA_ROOT_PREFIX=$deps/mamba "$micromamba" create -y -q -p "$deps/$name" "$@"
}

conda_environment() {
    local name=$1 description=$2
    shift 2
    once "$name" "$*" conda_create "$name" "$description" --override-channels -c conda-forge "$@"
}

# Usage: template_environment NAME TEMPLATE [OPTION...]
template_environment() {
    local file=$root/resources/templates/$2/conda.yml
    once "$1" "$(cat "$file")" conda_create "$1" "the packages of the $2 template" -f "$file" "${@:3}"
}

# Usage: fetch_python_grammar GRAMMAR_VERSION TREE_SITTER_VERSION
# Debian has tree-sitter but not its grammar for Python. The grammar's source package lacks the headers.
fetch_python_grammar() {
    local folder=$deps/python-grammar scratch=$deps/python-grammar/scratch
    say "Fetching tree-sitter's grammar for Python"
    mkdir -p "$folder/tree_sitter"
    /usr/bin/python3 -m venv --clear "$scratch"
    "$scratch/bin/pip" download -q -d "$scratch" --no-deps --no-binary tree-sitter-python,tree-sitter \
        "tree-sitter-python==$1" "tree-sitter==$2"
    tar -xzf "$scratch"/tree?sitter?python-"$1".tar.gz -C "$scratch" --strip-components=1
    cp "$scratch"/src/{parser,scanner}.c "$scratch/LICENSE" "$folder"
    tar -xzf "$scratch"/tree?sitter-"$2".tar.gz -C "$scratch" --strip-components=1
    cp "$scratch"/tree_sitter/core/lib/src/{alloc,array,parser,ts_assert}.h "$folder/tree_sitter"
    rm -rf "$scratch"
}

# Usage: build_curl FOLDER VERSION SHA256 CMAKE_OPTION...
# The systems' static libcurl needs Kerberos, which has no static build.
build_curl() {
    local folder=$1 version=$2 sum=$3 scratch=$1/scratch mirror sources=()
    shift 3
    say "Building libcurl $version in $folder"
    rm -rf "$scratch"
    mkdir -p "$scratch"
    # shellcheck disable=SC2016 # The field is apt's.
    for mirror in $(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Component: main' | awk '!seen[$0]++'); do
        sources+=("${mirror}pool/main/c/curl/curl_$version.orig.tar.gz")
    done
    for mirror in "${sources[@]}" "https://curl.se/download/curl-$version.tar.gz" ""; do
        [ -n "$mirror" ] || fail "Neither apt's mirrors nor curl's own site gave curl $version. Check the network."
        if /usr/lib/apt/apt-helper -qq download-file "$mirror" "$scratch/curl.tar.gz" "SHA256:$sum"; then break; fi
    done
    tar -xzf "$scratch/curl.tar.gz" -C "$scratch" --strip-components=1
    # This release signs a query's %2B as a space, which spoils listings of buckets. Debian keeps no later one for long.
    sed -i "/else if(this_char == '+')/,+2d" "$scratch/lib/http_aws_sigv4.c"
    cmake -S "$scratch" -B "$scratch/build" -G Ninja --log-level=WARNING -DCMAKE_INSTALL_PREFIX="$folder" "$@"
    cmake --build "$scratch/build" --target install >/dev/null
    cp "$scratch/COPYING" "$folder"
    rm -rf "$scratch"
}

# Usage: provide_curl NAME CMAKE_OPTION...
# HTTP/1.1 and SMTP over the system's OpenSSL, with gzip and AWS's signatures, and nothing else.
provide_curl() {
    # shellcheck disable=SC2191 # The "=" is CMake's.
    local recipe=(
        8.14.1 6766ada7101d292b42b8b15681120acd68effa4a9660935853cf6d61f0d984d4
        -DCMAKE_BUILD_TYPE=None "-DCMAKE_C_FLAGS=-O2 -DNDEBUG -ffunction-sections -fdata-sections"
        -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_UNITY_BUILD=ON
        -DBUILD_STATIC_LIBS=ON -DCURL_USE_OPENSSL=ON -DCURL_ZLIB=ON -DCURL_CA_{BUNDLE,PATH}=none
        -DBUILD_{SHARED_LIBS,CURL_EXE,EXAMPLES,LIBCURL_DOCS,MISC_DOCS,TESTING}=OFF -DENABLE_UNIX_SOCKETS=OFF
        -DCURL_{BROTLI,ZSTD,USE_LIBPSL,USE_LIBSSH2}=OFF -DUSE_{LIBIDN2,NGHTTP2}=OFF
        -DCURL_DISABLE_{DICT,FILE,FTP,GOPHER,IMAP,IPFS,LDAP,MQTT,POP3,RTSP,SMB,TELNET,TFTP,WEBSOCKETS}=ON
        -DCURL_DISABLE_{ALTSVC,COOKIES,DOH,HSTS,MIME,NETRC,NTLM,SRP}=ON -DCURL_DISABLE_{BEARER,KERBEROS,NEGOTIATE}_AUTH=ON
    )
    once "$1" "${recipe[*]}" build_curl "$deps/$1" "${recipe[@]}" "${@:2}"
}

fetch_text_model() {
    say "Fetching $1 (about 270 MB)"
    HF_HOME=$deps/huggingface HF_HUB_DISABLE_TELEMETRY=1 "$deps/text/bin/hf" download --quiet "$1" config.json \
        model.safetensors tokenizer.json tokenizer_config.json vocab.txt
}

# YOLOv5's makers publish no package. This one is fcakyon's (github.com/fcakyon/yolov5-pip): their code of 2023, with
# additions of its own. The edits restore the repository's module names, which checkpoints hold, cut the additions that
# need online services, and follow changes in PyTorch and NumPy. None touches a network's arithmetic.
fetch_yolov5() {
    local folder=$deps/yolov5
    say "Fetching $1"
    rm -rf "$folder"
    "$deps/trainers/bin/python" -m pip install -q --no-deps --no-compile --target "$folder" "$1"
    find "$folder/yolov5" -name '*.py' -exec sed -i -E \
        -e 's/^( *)(from|import) yolov5\./\1\2 /' \
        -e "s/^from yolov5 import __version__/__version__ = '${1#*==}'/" \
        -e '/import RoboflowConnector/d' \
        -e 's/^def attempt_download_from_hub.*/&\n    return None/' \
        -e 's/(torch\.load\(.*)map_location=/\1weights_only=False, map_location=/' \
        -e 's/np\.trapz\(/np.trapezoid(/' {} +
}

set_up_tests() {
    conda_environment trainers "the real trainers, to test against" python=3.12 'pytorch=2.10=cpu*' \
        'torchvision=0.25=cpu*' ultralytics=8.4.25 'detectron2=*=cpu*' tensorboard pandas
    once captum captum==0.9.0 "$deps/trainers/bin/python" -m pip install -q --no-deps --upgrade \
        --target "$deps/captum" captum==0.9.0
    once yolov5 yolov5==7.0.14 fetch_yolov5 yolov5==7.0.14
    once etcd-client python-etcd==0.4.5 "$deps/trainers/bin/python" -m pip install -q --upgrade \
        --target "$deps/etcd-client" python-etcd==0.4.5
    local launchers=(
        lightning==2.6.6 lightning-utilities==0.15.3 torchmetrics==1.9.0 accelerate==1.16.0 safetensors==0.8.0
        huggingface-hub==0.36.2
    )
    once launchers "${launchers[*]}" "$deps/trainers/bin/python" -m pip install -q --no-deps --no-compile --upgrade \
        --target "$deps/launchers" "${launchers[@]}"
    # Debian's builds of these two add themselves to every login shell of the machine.
    conda_environment lmod "Lmod, to test against" lmod=8.7
    conda_environment environment-modules "Environment Modules, to test against" environment-modules=5.1
    once "$other_cpu/emulator" qemu-user-static fetch_emulator
    conda_environment servers "a mail server to test against" mailpit
    conda_environment kubernetes "a Kubernetes node to test against" kubernetes-server=1.34 kubernetes-node=1.34 \
        kubernetes-client=1.34 etcd
    conda_environment storage "an S3 server to test against" minio-server
    conda_environment moto "a mock of EC2" python=3.12 moto=5.1 flask flask-cors
    if [ "$(id -u)" = 0 ]; then
        conda_environment apptainer "Apptainer, to test against" apptainer=1.4
        conda_environment singularity "Singularity, to test against" singularity=3.8
    fi
    # The tests have no network: the templates' jobs build their environments from the packages that these leave cached.
    template_environment example yolo
    template_environment text text
    template_environment ddp ddp --download-only
    template_environment interpret interpret --download-only
    local model=distilbert/distilbert-base-uncased
    once huggingface $model fetch_text_model $model
}

wants() {
    [[ " $parts " == *" $1 "* ]]
}

parts=$*
if wants cuda && [ -z "${CONDA_OVERRIDE_CUDA:-}" ] && ! nvidia-smi >/dev/null 2>&1; then
    fail "A CUDA build needs NVIDIA's driver, and nvidia-smi is missing or fails. Install the driver, or leave out --cuda."
fi
packages=("${build_packages[@]}")
if wants test; then packages+=("${test_packages[@]}"); fi
if wants test && [ "$(id -u)" = 0 ]; then
    packages+=("${cluster_packages[@]}")
    # Debian's builds would push out Docker's own.
    command -v dockerd >/dev/null || packages+=(containerd docker.io runc)
fi
if wants lint; then packages+=("${lint_packages[@]}"); fi

say "Checking what is installed"
install_packages "${packages[@]}"
provide_micromamba
provide_uv "$(uname -m)"
if wants cuda; then
    # conda-forge picks the newest CUDA that the driver runs.
    conda_environment libtorch-cuda "LibTorch for CUDA (about 2 GB)" 'libtorch=2.10=cuda*_mkl*'
else
    conda_environment libtorch "LibTorch (about 250 MB)" 'libtorch=2.14=cpu_mkl*'
fi
once python-grammar "0.23.6 0.23.2" fetch_python_grammar 0.23.6 0.23.2
provide_curl curl
set_up_other_processor
if wants test; then set_up_tests; fi
if wants lint; then
    # From version 22 it passes over system headers, which makes it twice as fast on Qt.
    conda_environment tidy clang-tidy clang-tools=22.1 clang=22.1
    conda_environment actionlint actionlint actionlint=1.7
    linters=(mypy==2.5.0 ruff==0.17.8)
    once lint "${linters[*]}" make_venv "$deps/lint" "${linters[@]}"
fi
