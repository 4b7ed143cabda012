FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X qauto-mcp/internal/cli.releaseVersion=$VERSION" -o /out/qauto-mcp ./cmd/qauto-mcp \
    && mkdir /out/data

# Root certificates and time zones, but no shell.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/qauto-mcp /usr/local/bin/qauto-mcp
# A new volume takes this folder's owner.
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV MCP_TRANSPORT=http \
    MCP_HOST=0.0.0.0 \
    MCP_FALLBACK_ACCOUNT=off \
    QAUTO_DATABASE=/data/garage.db
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["qauto-mcp", "health"]
ENTRYPOINT ["qauto-mcp"]
CMD ["serve"]
