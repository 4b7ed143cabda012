// Package app opens the services and closes them again: the server's lifespan.
package app

import (
	"context"
	"log/slog"
	"net/url"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/oauth"
	"qauto-mcp/internal/seal"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qa"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/services/transfer"
	"qauto-mcp/internal/services/upkeep"
)

// App is the running services.
type App struct {
	Config   config.Config
	Log      *slog.Logger
	Sessions *session.Manager
	Catalog  *catalog.Catalog
	Garage   *garage.Garage
	Upkeep   *upkeep.Upkeep
	Transfer *transfer.Transfer
	QA       *qa.QA
	// Local is nil with a remote QAuto.
	Local *LocalGarage
	// OAuth is nil without MCP_PUBLIC_URL.
	OAuth *oauth.Server

	// Ready reports whether the backend can serve calls.
	Ready func(context.Context) error
	// Close releases the backend.
	Close func() error
}

// Open wires the services to the backend that the settings choose. It contacts no remote QAuto.
func Open(ctx context.Context, cfg config.Config, log *slog.Logger) (*App, error) {
	open := openLocal
	if cfg.BaseURL != nil {
		open = openRemote
	}
	backend, err := open(ctx, cfg, log)
	if err != nil {
		return nil, err
	}

	app := &App{
		Config: cfg, Log: log, Catalog: backend.catalog, Local: backend.local, Ready: backend.ready, Close: backend.close,
	}
	app.Sessions = session.New(backend.client, session.Options{
		Own:       models.Credentials{Email: cfg.Email, Password: cfg.Password},
		OwnerSID:  backend.ownerSID,
		Shared:    cfg.HTTP,
		Secret:    cfg.Secret,
		OAuth:     cfg.UsesOAuth(),
		EndGrants: backend.endGrants,

		ThrowawayKey: seal.KeptSecret(cfg.Folders.ThrowawayKey()),
		SignUpClosed: cfg.BaseURL != nil && cfg.SignUp == models.SignUpClosed,
	})
	app.Garage = garage.New(app.Sessions, app.Catalog, cfg.Now)
	app.Upkeep = upkeep.New(app.Sessions, app.Garage)
	files := transfer.Files{Dir: cfg.FilesDir, Home: cfg.Home, Disabled: cfg.HTTP, CommandLine: cfg.CommandLine}
	var publicURL *url.URL
	if cfg.UsesOAuth() {
		publicURL = cfg.PublicURL
	}
	app.Transfer = transfer.New(app.Sessions, app.Catalog, app.Garage, app.Upkeep, files, publicURL, cfg.Now)
	app.QA = qa.New(app.Sessions, app.Catalog, app.Garage)
	if cfg.UsesOAuth() {
		app.OAuth = oauth.New(cfg, app.Sessions, backend.grants, log)
	}
	return app, nil
}
