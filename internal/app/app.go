// Package app opens the services and closes them again: the server's lifespan.
package app

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/localapi"
	"qauto-mcp/internal/localapi/store"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/oauth"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qa"
	"qauto-mcp/internal/services/qauto"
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
	// LocalAPI is nil with a remote QAuto.
	LocalAPI *localapi.API
	// OAuth is nil without MCP_PUBLIC_URL.
	OAuth *oauth.Server

	// Ready reports whether the backend can serve calls.
	Ready func(context.Context) error
	// Close releases the backend.
	Close func() error
}

// Open wires the services to the backend that the settings choose. It contacts no remote QAuto.
func Open(ctx context.Context, cfg config.Config, log *slog.Logger) (*App, error) {
	app := &App{Config: cfg, Log: log}
	clientOptions := qauto.Options{BaseURL: cfg.BaseURL, Timeout: cfg.Timeout, Log: log}
	if cfg.LogBodies {
		clientOptions.LogBodyChars = cfg.LogBodyMaxChars
	}
	sessionOptions := session.Options{Own: models.Credentials{Email: cfg.Email, Password: cfg.Password}, Shared: cfg.HTTP, Secret: cfg.Secret, OAuth: cfg.UsesOAuth()}

	var client *qauto.Client
	var grants *store.Store
	if cfg.BaseURL == nil {
		local, err := OpenLocalGarage(ctx, cfg, log)
		if err != nil {
			return nil, err
		}
		clientOptions.InProcess, clientOptions.Transport = true, local.Transport()
		clientOptions.BaseURL = &url.URL{Scheme: "http", Host: "garage.invalid", Path: "/api"}
		sessionOptions.OwnerSID, grants = local.OwnerSID(), local.Store
		client = qauto.New(clientOptions)
		app.Catalog, app.LocalAPI = catalog.Bundled(), local.API
		app.Ready, app.Close = local.Store.Ping, local.Store.Close
	} else {
		transport := remoteTransport()
		clientOptions.Transport = transport
		client = qauto.New(clientOptions)
		lifetime, stop := context.WithCancel(context.WithoutCancel(ctx))
		app.Catalog = catalog.Refreshing(lifetime, client)
		app.Ready = func(ctx context.Context) error { _, err := client.Brands(ctx); return err }
		app.Close = func() error { stop(); transport.CloseIdleConnections(); return nil }
		if cfg.UsesOAuth() {
			var err error
			if grants, err = app.openGrants(ctx); err != nil {
				return nil, errors.Join(err, app.Close())
			}
			sessionOptions.EndGrants = grants.DeleteGrants
		}
	}

	app.Sessions = session.New(client, sessionOptions)
	if cfg.UsesOAuth() {
		app.OAuth = oauth.New(cfg, app.Sessions, grants, log)
	}
	app.Garage = garage.New(app.Sessions, app.Catalog, func() time.Time { return time.Now().In(cfg.TimeZone) })
	app.Upkeep = &upkeep.Upkeep{Sessions: app.Sessions, Garage: app.Garage}
	files := transfer.Files{Dir: cfg.FilesDir, Home: cfg.Home, Disabled: cfg.HTTP, CommandLine: cfg.CommandLine}
	app.Transfer = &transfer.Transfer{Sessions: app.Sessions, Catalog: app.Catalog, Garage: app.Garage, Files: files}
	app.QA = &qa.QA{Sessions: app.Sessions, Catalog: app.Catalog, Garage: app.Garage}
	return app, nil
}

// openGrants opens QAUTO_DATABASE beside a remote QAuto, only to keep the OAuth grants.
func (app *App) openGrants(ctx context.Context) (*store.Store, error) {
	local, err := OpenLocalGarage(ctx, app.Config, app.Log)
	if err != nil {
		return nil, err
	}
	remoteReady, closeRemote := app.Ready, app.Close
	app.Ready = func(ctx context.Context) error { return errors.Join(local.Store.Ping(ctx), remoteReady(ctx)) }
	app.Close = func() error { return errors.Join(local.Store.Close(), closeRemote()) }
	return local.Store, nil
}

// LocalGarage is QAuto's REST API on our own database.
type LocalGarage struct {
	*localapi.API
	Store *store.Store
}

var errNoHome = errors.New("there is no home folder to keep the garage in; set QAUTO_DATABASE to the path of a file")

// OpenLocalGarage opens the database that QAUTO_DATABASE names. Close its Store when done.
func OpenLocalGarage(ctx context.Context, cfg config.Config, log *slog.Logger) (LocalGarage, error) {
	if cfg.Database == "" {
		return LocalGarage{}, errNoHome
	}
	db, err := store.Open(ctx, cfg.Database)
	if err != nil {
		return LocalGarage{}, err
	}
	api := localapi.New(db, log)
	api.SignUp = localapi.SignUpPolicy{Mode: cfg.SignUp, Code: cfg.SignUpCode}
	return LocalGarage{API: api, Store: db}, nil
}

// remoteTransport keeps a connection for each of a class's concurrent calls; the default keeps two.
func remoteTransport() *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = transport.MaxIdleConns
	return transport
}
