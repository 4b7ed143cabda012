package tools

import (
	"cmp"
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/toolkit"
)

const handleAdvice = "Pass the data.session that it returns as session in every later call; it lasts until signout " +
	"or for about a day."

var _ = declare(handlers.signUp, toolkit.Spec{
	Name:        "signup",
	Title:       "Sign up to QAuto",
	Description: "Create a QAuto account and sign in, only when the user asks for a new one. Otherwise use signin.",
	Toolset:     models.AccountTools,
	Effect:      toolkit.AddsOnce,
	Options:     toolkit.Options{OnHTTP: handleAdvice, SwitchesAccount: true, TakesPassword: true},
})

type signUpArgs struct {
	Name           models.PersonName  `json:"name" mistaken:"firstName" jsonschema:"First name."`
	LastName       models.PersonName  `json:"lastName" jsonschema:"Last name."`
	Email          string             `json:"email" jsonschema:"Email address."`
	Password       models.NewPassword `json:"password" jsonschema:"With a digit, a capital and a small letter."`
	RepeatPassword models.NewPassword `json:"repeatPassword,omitempty" jsonschema:"If given, must equal password."`
	InviteCode     string             `json:"inviteCode,omitempty" mistaken:"code,invite,signupCode" jsonschema:"If asked for."`
}

type signedInData struct {
	models.Account
	Session models.Handle `json:"session,omitempty" jsonschema:"Handle to pass as the session argument. A secret."`
}

func (h handlers) signUp(ctx context.Context, _ models.Caller, args signUpArgs) (*toolkit.Result[signedInData], error) {
	signedIn, err := h.sessions.SignUp(ctx, models.SignUp{
		Name: args.Name, LastName: args.LastName, Email: args.Email,
		Password: args.Password, RepeatPassword: cmp.Or(args.RepeatPassword, args.Password), InviteCode: args.InviteCode,
	})
	if err != nil {
		return nil, err
	}
	return signedInResult(signedIn, "Created the account and signed in as", howLong(signedIn)), nil
}

var _ = declare(handlers.signIn, toolkit.Spec{
	Name:  "signin",
	Title: "Sign in to QAuto",
	Description: "Sign in to QAuto, only to switch accounts or after not_signed_in. " +
		"Without arguments, uses the configured account.",
	Toolset: models.AccountTools,
	Effect:  toolkit.ChangesNoRecord,
	Options: toolkit.Options{OnHTTP: handleAdvice, SwitchesAccount: true, TakesPassword: true, Wrapper: "credentials"},
})

type signInArgs struct {
	Email    string          `json:"email,omitempty" mistaken:"username,login" jsonschema:"The account's email."`
	Password models.Password `json:"password,omitempty" jsonschema:"Its password."`
}

func (h handlers) signIn(
	ctx context.Context, caller models.Caller, args signInArgs,
) (*toolkit.Result[signedInData], error) {
	if args == (signInArgs{}) {
		signedIn, err := h.sessions.Confirm(ctx, caller)
		if err != nil {
			return nil, err
		}
		return signedInResult(signedIn, "Signed in as", "No further step is needed."), nil
	}
	signedIn, err := h.sessions.SignIn(ctx, models.Credentials{Email: args.Email, Password: string(args.Password)})
	if err != nil {
		return nil, err
	}
	return signedInResult(signedIn, "Signed in as", howLong(signedIn)), nil
}

func signedInResult(signedIn session.SignedIn, what, advice string) *toolkit.Result[signedInData] {
	result := toolkit.OK(signedInData{Account: signedIn.Account, Session: signedIn.Handle}, "%s %s. %s", what,
		signedIn.Caller.Account, advice)
	result.Account = signedIn.Caller.Account
	return result
}

func howLong(signedIn session.SignedIn) string {
	if signedIn.Handle != "" {
		return "Pass data.session as the session argument of every later call."
	}
	return "This lasts until the server stops. To make it permanent, set QAUTO_EMAIL and QAUTO_PASSWORD in the env " +
		"file, whose path `qauto-mcp doctor` shows."
}

var _ = declare(handlers.signOut, toolkit.Spec{
	Name:        "signout",
	Title:       "Sign out of QAuto",
	Description: "End the session that was started by signing in.",
	Toolset:     models.AccountTools,
	Effect:      toolkit.ChangesNoRecord,
	Options: toolkit.Options{
		OnStdio:         "Later calls use the configured account, or the local garage's owner.",
		OnHTTP:          "Its session handle stops working.",
		WithToken:       "This disconnects the app, and the user must connect it again in the browser. Call it only when asked.",
		SwitchesAccount: true,
	},
})

func (h handlers) signOut(ctx context.Context, caller models.Caller, _ noArgs) (*toolkit.Reply, error) {
	next, err := h.sessions.SignOut(ctx, caller)
	if err != nil {
		return nil, err
	}
	reply := toolkit.Done("Signed out. Later calls use the account %s.", next.Account)
	switch next.Account {
	case "":
		reply = toolkit.Done("Signed out.")
	case caller.Account:
		reply = toolkit.Done(
			"Later calls still use the account %s, which comes from the host's headers or the server's settings.", next.Account)
	}
	reply.Account = next.Account
	return reply, nil
}
