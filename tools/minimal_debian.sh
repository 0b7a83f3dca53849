#!/usr/bin/env bash
# Makes a minimal Debian 12 in a folder. There, each package must work with only what it says it needs; and once those are
# removed, the README's commands must pass on the last commit, with only what ./dev installs. It needs root.
#
# usage: minimal_debian.sh FOLDER PACKAGE.deb PACKAGE.tar.gz
set -euo pipefail
root=$(realpath -m "$1")
if [[ ! ${CROFT_IN_OWN_MOUNTS:-} ]]; then
  # So that no mount outlives it.
  CROFT_IN_OWN_MOUNTS=1 exec unshare --mount "$0" "$@"
fi
[[ ! -e $root || -e $root/etc/debian_version || -e $root/debootstrap ]] || {
  echo "$root is in the way; name a new folder" >&2
  exit 2
}
rm -rf --one-file-system "$root"
debootstrap --variant=minbase bookworm "$root" >/dev/null
cp "$2" "$root/tmp/croft.deb"
tar -xzf "$3" --strip-components=1 -C "$root/opt"
git clone -q "$(dirname "$0")/.." "$root/croft"
# This system's own authorities, for a network that has a proxy.
cp /etc/ssl/certs/ca-certificates.crt "$root/tmp/authorities.crt"
# It only saves time: a result is reused where the compiler, every header and LANG are the same.
mkdir -p "$root/var/cache/ccache"
mount --bind "$(ccache --get-config cache_dir)" "$root/var/cache/ccache"
# A root that is a mount point, as programs that make namespaces expect.
mount --rbind "$root" "$root"
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"

env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive CCACHE_DIR=/var/cache/ccache \
  LANG="${LANG:-C}" CCACHE_MAXSIZE=0 NODE_EXTRA_CA_CERTS=/tmp/authorities.crt chroot "$root" bash -euxc '
  apt-get update -qq
  try() {
    program=$1 && shift
    apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    world=$(mktemp -u)
    $program new $world
    $program build $world
    timeout 3 $program edit $world --no-browser >/tmp/address || true
    grep -q ^http: /tmp/address
  }
  try /opt/bin/croft libtiff6 libssl3 libbrotli1
  apt-get purge -y -qq --autoremove libtiff6 libbrotli1 >/dev/null
  try croft /tmp/croft.deb
  apt-get purge -y -qq --autoremove croft >/dev/null
  cd /croft
  ./dev demo
  timeout 20 ./dev edit --no-browser >/tmp/address || true
  grep -q ^http: /tmp/address
  ./dev test'
