#!/usr/bin/env bash
# On a throwaway build machine, puts the signing credentials into a new keychain.
# Prints the variables that tell the build of them. docs/building/installers.md lists what it reads.
set -euo pipefail

folder=$(mktemp -d)
keychain=$folder/signing.keychain-db
password=$(uuidgen)
{
  security create-keychain -p "$password" "$keychain"
  security set-keychain-settings "$keychain" # It must not lock itself in mid-build.
  security unlock-keychain -p "$password" "$keychain"
  security list-keychains -d user -s "$keychain"
  base64 --decode <<<"$CERTIFICATE" >"$folder/certificate.p12"
  security import "$folder/certificate.p12" -k "$keychain" -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
  rm "$folder/certificate.p12"
  security set-key-partition-list -S apple-tool:,apple: -s -k "$password" "$keychain"
} >/dev/null
echo "FOREWORD_SIGNING_IDENTITY=Developer ID Application"

if [ -n "${APPLE_ID:-}" ]; then
  xcrun notarytool store-credentials foreword --keychain "$keychain" \
    --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$APPLE_TEAM" >&2
  echo "FOREWORD_NOTARY_PROFILE=foreword"
  echo "FOREWORD_NOTARY_KEYCHAIN=$keychain"
fi
