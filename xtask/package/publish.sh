#!/bin/sh
# Makes FOLDER the next commit of the `deploy` branch at `origin`. The checkout is left as it is.
set -eu
folder=${1:?usage: publish.sh FOLDER}

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export GIT_INDEX_FILE="$scratch/index"
git --work-tree="$folder" add --all --force
tree=$(git write-tree)

set --
if [ -n "$(git ls-remote origin refs/heads/deploy)" ]; then
  git fetch --quiet origin refs/heads/deploy
  set -- -p FETCH_HEAD
fi
commit=$(git commit-tree "$tree" "$@" -m "Build $(git rev-parse --short HEAD)")
git push origin "$commit:refs/heads/deploy"
