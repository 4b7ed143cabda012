// Package server joins the layers: it opens the services, and registers what a host sees.
package server

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-starter/config"
	"qauto-starter/models"
	"qauto-starter/prompts"
	"qauto-starter/resources"
	"qauto-starter/services"
	"qauto-starter/tools"
)

const instructions = "QAuto keeps the user's cars. A configured account is signed in by itself, so call signin " +
	"only if a tool asks for it. The ids for add_car are in qauto://cars/catalog. " +
	"The prompt analyze_cars gives an overview of the garage."

// Run serves one host until it disconnects.
func Run(ctx context.Context, cfg config.Config, transport mcp.Transport) error {
	// This is the lifespan: what is opened here, defer closes at the end.
	client := services.NewHTTPClient(cfg.BaseURL)
	defer client.Close()
	account := models.SignInRequest{Email: cfg.Email, Password: cfg.Password}
	session := &services.Session{Client: client, Credentials: account}

	server := mcp.NewServer(
		&mcp.Implementation{Name: "qauto", Title: "QAuto starter", Version: "0.1.0"},
		&mcp.ServerOptions{Instructions: instructions},
	)
	tools.AddAuth(server, session)
	tools.AddCars(server, session)
	resources.AddCars(server)
	prompts.AddCars(server)
	return server.Run(ctx, transport)
}
