#!/usr/bin/env bash
# Unpacks Debian's arm64 packages, and all that they need, into a folder. The system's own packages are not touched.
#
# usage: arm_libraries.sh FOLDER PACKAGE...
set -euo pipefail
root=$(realpath -m "$1")
shift
[[ $(cat "$root/packages" 2>/dev/null) == "$*" ]] && exit

state=$root/apt
mkdir -p "$state"/{lists,archives}/partial
touch "$state/status"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$state" -o "Dir::Cache=$state"
  -o "Dir::State::status=$state/status" -o APT::Sandbox::User="$(id -un)")
"${apt[@]}" update
"${apt[@]}" install -y --download-only --no-install-recommends libstdc++-12-dev "$@"
for package in "$state"/archives/*.deb; do
  dpkg -x "$package" "$root"
done
# An absolute link would lead to this system's file.
find "$root" -type l -lname '/*' | while read -r link; do
  ln -sfnr "$root$(readlink "$link")" "$link"
done
rm -r "$state"
echo "$*" >"$root/packages"
