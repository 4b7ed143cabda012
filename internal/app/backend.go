package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/local/api"
	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
)

// backend is where the garage is kept.
type backend struct {
	client  *qauto.Client
	catalog *catalog.Catalog
	// local and ownerSID are empty for a remote QAuto.
	local    *LocalGarage
	ownerSID string
	// grants keeps the OAuth grants. endGrants is set only for a remote QAuto: the local garage ends them itself.
	grants    *store.Store
	endGrants func(ctx context.Context, email string) error

	ready func(context.Context) error
	close func() error
}

func openLocal(ctx context.Context, cfg config.Config, log *slog.Logger) (backend, error) {
	local, err := OpenLocalGarage(ctx, cfg, log)
	if err != nil {
		return backend{}, err
	}
	options := clientOptions(cfg, log, local.Transport())
	options.InProcess = true
	options.BaseURL = localAddress(cfg)
	return backend{
		client: qauto.New(options), catalog: catalog.Bundled(),
		local: &local, ownerSID: local.OwnerSID(), grants: local.Store,
		ready: local.Store.Ping, close: local.Store.Close,
	}, nil
}

// localAddress is where other programs reach the local garage, for call_api to show. Our own requests never go there.
func localAddress(cfg config.Config) *url.URL {
	address := &url.URL{Scheme: "http", Host: config.DefaultAPIAddress, Path: "/api"}
	switch {
	case !cfg.HTTP || !cfg.ServeAPI:
	case cfg.PublicURL != nil:
		address.Scheme, address.Host = cfg.PublicURL.Scheme, cfg.PublicURL.Host
	case net.ParseIP(cfg.Host).IsUnspecified():
		address.Host = net.JoinHostPort("localhost", strconv.Itoa(cfg.Port))
	default:
		address.Host = net.JoinHostPort(cfg.Host, strconv.Itoa(cfg.Port))
	}
	return address
}

func openRemote(ctx context.Context, cfg config.Config, log *slog.Logger) (backend, error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// A class makes many calls at once, and the default keeps two connections.
	transport.MaxIdleConnsPerHost = transport.MaxIdleConns
	client := qauto.New(clientOptions(cfg, log, transport))
	lifetime, stop := context.WithCancel(context.WithoutCancel(ctx))
	remote := backend{
		client: client, catalog: catalog.Refreshing(lifetime, client),
		ready: func(ctx context.Context) error { _, err := client.Brands(ctx); return err },
		close: func() error { stop(); transport.CloseIdleConnections(); return nil },
	}
	if !cfg.UsesOAuth() {
		return remote, nil
	}

	// QAUTO_DATABASE is opened too, only to keep the grants.
	local, err := OpenLocalGarage(ctx, cfg, log)
	if err != nil {
		return backend{}, errors.Join(err, remote.close())
	}
	both := remote
	both.grants, both.endGrants = local.Store, local.Store.DeleteGrants
	both.ready = func(ctx context.Context) error { return errors.Join(local.Store.Ping(ctx), remote.ready(ctx)) }
	both.close = func() error { return errors.Join(local.Store.Close(), remote.close()) }
	return both, nil
}

func clientOptions(cfg config.Config, log *slog.Logger, transport http.RoundTripper) qauto.Options {
	options := qauto.Options{BaseURL: cfg.BaseURL, Transport: transport, Timeout: cfg.Timeout, Log: log}
	if cfg.LogBodies {
		options.LogBodyChars = cfg.LogBodyMaxChars
	}
	return options
}

// LocalGarage is QAuto's REST API on our own database.
type LocalGarage struct {
	*api.API
	*ledger.Ledger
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
	local := LocalGarage{Store: db, Ledger: ledger.New(db, cfg.Now)}
	local.API = api.New(local.Ledger, log)
	local.API.SignUp = api.SignUpPolicy{Mode: cfg.SignUp, Code: cfg.SignUpCode}
	return local, nil
}
