name: Package

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  publish:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      # npm's trusted publishing takes this workflow's identity in place of a token.
      id-token: write
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/set-up
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - run: ./build.sh test
      - name: Publish
        # Trusted publishing needs npm 11.5.1 or later, and a `repository` that is the one it runs in.
        run: |
          npm install --global npm@^11.5.1
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          npm publish --access public
