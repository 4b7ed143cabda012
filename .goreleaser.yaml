version: 2
project_name: qauto-mcp

before:
  hooks:
    - npm ci --prefix interop --ignore-scripts # for the mcpb tool

builds:
  - main: ./cmd/qauto-mcp
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X qauto-mcp/internal/cli.releaseVersion={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post: packaging/mcpb/pack.sh "{{ .Path }}" {{ .Os }} {{ .Version }} dist/qauto-mcp_{{ .Version }}_{{ .Os }}_{{ .Arch }}.mcpb

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README*, CHANGELOG.md, LICENSE*, .env.example, docs, deploy, examples/starter, internal/resources/api_rules.md]

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: dist/*.mcpb

release:
  draft: true
  prerelease: auto
  extra_files:
    - glob: dist/*.mcpb
