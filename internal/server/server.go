// Package server is the MCP server: its name, its instructions, what it registers, and who is calling.
package server

import (
	"context"
	_ "embed"
	"encoding/base64"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/prompts"
	"qauto-mcp/internal/resources"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/tools"
)

var (
	//go:embed instructions.md
	instructions string
	// The icon is repeated in every reply of the new protocol, so it must stay tiny.
	//go:embed icon.svg
	icon []byte
)

// Server is one MCP server, shared by all its callers.
type Server struct {
	*mcp.Server
	App    *app.App
	Kit    *toolkit.Kit
	SDKLog *slog.Logger

	version string
}

// New registers everything that the settings offer. The SDK writes to sdkLog.
func New(app *app.App, version string, sdkLog *slog.Logger) *Server {
	cfg := app.Config
	mode := toolkit.Mode{
		Toolsets: cfg.Toolsets, ReadOnly: cfg.ReadOnly, Remote: cfg.BaseURL != nil, HTTP: cfg.HTTP, Public: cfg.UsesOAuth(),
	}
	return newInMode(app, version, sdkLog, mode)
}

// ForTokens returns a second server on the same services, which offers what an OAuth token allows.
func (s *Server) ForTokens(readOnly bool) *Server {
	mode := s.Kit.Mode
	mode.Token, mode.ReadOnly = true, mode.ReadOnly || readOnly
	return newInMode(s.App, s.version, s.SDKLog, mode)
}

func newInMode(app *app.App, version string, sdkLog *slog.Logger, mode toolkit.Mode) *Server {
	s := &Server{App: app, Kit: declarations(app, mode), SDKLog: sdkLog, version: version}
	s.Kit.Identify, s.Kit.Verified, s.Kit.Log = s.identify, app.Sessions.Verified, app.Log
	s.Kit.Observe = func(string, string, time.Duration) {} // only the HTTP transport keeps metrics

	iconURL := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(icon)
	info := &mcp.Implementation{
		Name: "qauto", Title: "QAuto garage and fuel log", Version: version,
		Icons: []mcp.Icon{{Source: iconURL, MIMEType: "image/svg+xml"}},
	}
	s.Server = mcp.NewServer(info, &mcp.ServerOptions{
		Instructions:      s.Kit.Describe(strings.TrimSpace(instructions)),
		Capabilities:      capabilities(),
		CompletionHandler: s.Kit.Complete,
		Logger:            sdkLog,
		SetCacheable:      keepPrivate,
	})
	s.AddReceivingMiddleware(s.recoverPanics, encodeOnce)
	s.Kit.Register(s.Server)
	return s
}

// declarations gathers what the three packages declare, and gives it the services.
func declarations(app *app.App, mode toolkit.Mode) *toolkit.Kit {
	return &toolkit.Kit{
		Mode:      mode,
		Tools:     tools.All(mode.Toolsets, app.Sessions, app.Catalog, app.Garage, app.Upkeep, app.Transfer, app.QA),
		Resources: resources.All(app.Catalog, app.Transfer),
		Prompts:   prompts.All(app.Garage),
	}
}

// Check says what is wrong in the declarations of tools, resources and prompts. It needs no service.
func Check() error { return declarations(&app.App{}, toolkit.Mode{}).Check() }

// keepPrivate replaces the SDK's default, which would let a gateway share one user's answer with another.
func keepPrivate(_ context.Context, _ mcp.Request, cacheable *mcp.Cacheable) {
	*cacheable = mcp.Cacheable{CacheScope: "private"}
}

// capabilities leaves out the SDK's defaults, logging and change notices: nothing here changes while the server runs.
func capabilities() *mcp.ServerCapabilities {
	offered := &mcp.ServerCapabilities{
		Tools: &mcp.ToolCapabilities{}, Resources: &mcp.ResourceCapabilities{},
		Prompts: &mcp.PromptCapabilities{}, Completions: &mcp.CompletionCapabilities{},
	}
	offered.AddExtension("io.modelcontextprotocol/ui", nil)
	return offered
}

// InProcess returns a transport on which a client in this process reaches the server.
func (s *Server) InProcess(ctx context.Context) (mcp.Transport, error) {
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	_, err := s.Connect(ctx, serverEnd, nil)
	return clientEnd, err
}

// recoverPanics is needed because the SDK runs handlers in goroutines of their own, where a panic ends the process.
func (s *Server) recoverPanics(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (result mcp.Result, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				s.App.Log.ErrorContext(ctx, "panic", "method", method, "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
				result, err = nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: models.InternalMessage}
			}
		}()
		return next(ctx, method, request)
	}
}
