// Package tools has the tools. Each is a declaration, which is all that the model reads, and a thin function.
package tools

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-starter/formatting"
	"qauto-starter/models"
	"qauto-starter/services"
)

// handlers gives the tools' functions their services.
type handlers struct{ session *services.Session }

type accountResult = formatting.Result[models.Account]

// AddAuth registers the tools that choose the account.
func AddAuth(server *mcp.Server, session *services.Session) {
	h := handlers{session}
	mcp.AddTool(server, signUpTool, h.signUp)
	mcp.AddTool(server, signInTool, h.signIn)
}

var signUpTool = &mcp.Tool{
	Name:  "signup",
	Title: "Sign up to QAuto",
	Description: "Create a QAuto account, and use it from now on. Call it only when the user asks for a new account. " +
		"For an existing one use signin.",
	InputSchema:  models.Schema[models.SignUpRequest](),
	OutputSchema: models.Schema[accountResult](),
	Annotations:  &mcp.ToolAnnotations{DestructiveHint: new(false)},
}

func (h handlers) signUp(
	ctx context.Context, _ *mcp.CallToolRequest, form models.SignUpRequest,
) (*mcp.CallToolResult, accountResult, error) {
	credentials := models.SignInRequest{Email: form.Email, Password: form.Password}
	account, err := h.session.Open(ctx, "/auth/signup", form, credentials)
	if err != nil {
		return formatting.Error[accountResult](err)
	}
	return formatting.OK(account, "Created the account %s, and signed in.", form.Email)
}

var signInTool = &mcp.Tool{
	Name:  "signin",
	Title: "Sign in to QAuto",
	Description: "Switch to an existing QAuto account, with the email and password that the user gives. " +
		"A configured account needs no call.",
	InputSchema:  models.Schema[models.SignInRequest](),
	OutputSchema: models.Schema[accountResult](),
	Annotations:  &mcp.ToolAnnotations{DestructiveHint: new(false), IdempotentHint: true},
}

func (h handlers) signIn(
	ctx context.Context, _ *mcp.CallToolRequest, credentials models.SignInRequest,
) (*mcp.CallToolResult, accountResult, error) {
	account, err := h.session.Open(ctx, "/auth/signin", credentials, credentials)
	if err != nil {
		return formatting.Error[accountResult](err)
	}
	return formatting.OK(account, "Signed in as %s.", credentials.Email)
}
