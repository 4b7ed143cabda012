package qa

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// seedThrowaway makes an account for the test data. Its email and password do not follow the seed.
func (q *QA) seedThrowaway(ctx context.Context, caller models.Caller, request SeedRequest) (Seeded, error) {
	if caller.Grant != nil {
		return Seeded{}, models.Errorf(models.Refused,
			"An app that signed in through the browser cannot make accounts. Leave newAccount out.")
	}
	credentials, lasting := q.sessions.NewThrowaway(caller)
	email, password := credentials.Email, models.NewPassword(credentials.Password)
	registered, err := q.sessions.Register(ctx, models.SignUp{
		Name: "Test", LastName: "Driver", Email: email, Password: password, RepeatPassword: password,
		InviteCode: request.InviteCode,
	})
	if err != nil {
		return Seeded{}, err
	}
	// The caller's receipt stays behind, because their undo cannot find a change in another account.
	seeded, err := q.seed(ctx, models.Caller{Account: email, SID: registered.SID}, request)
	if err != nil {
		// An error cannot carry the password, so nobody could use the account again.
		_ = q.sessions.Guest().As(email, qauto.WithSID(registered.SID)).DeleteAccount(context.WithoutCancel(ctx))
		return Seeded{}, models.Explain(err,
			"That was in the throwaway account %s, which is given up; your own garage is unchanged.", email)
	}
	seeded.Email, seeded.Password, seeded.GoesInOneCall = email, credentials.Password, lasting
	return seeded, nil
}

// Deleted is an account that is gone, and how it shared a garage until then.
type Deleted struct {
	Email string
	models.Sharing
}

// DeleteAccount deletes the account that confirmEmail names: the caller's, or a throwaway one that the caller made.
func (q *QA) DeleteAccount(ctx context.Context, caller models.Caller, confirmEmail string) (Deleted, error) {
	isOwn := models.FoldEmail(confirmEmail) == models.FoldEmail(caller.Account)
	if !isOwn && session.IsThrowaway(confirmEmail) && caller.Grant == nil {
		return q.deleteThrowaway(ctx, caller, confirmEmail)
	}
	api, err := q.sessions.API(ctx, caller)
	switch {
	case err != nil:
		return Deleted{}, err
	case !isOwn:
		return Deleted{}, models.Errorf(models.Refused,
			"confirmEmail is not the email of the account in use, %s. Nothing was deleted.", caller.Account)
	case caller.Account == models.OwnerAccount:
		return Deleted{}, models.Advise(models.Errorf(models.Refused, "The local garage's built-in owner cannot be deleted."),
			"clear_garage", "To empty its garage, call clear_garage.")
	}
	return q.delete(ctx, api, caller)
}

func (q *QA) deleteThrowaway(ctx context.Context, maker models.Caller, email string) (Deleted, error) {
	throwaway, err := q.sessions.AsThrowaway(ctx, maker, email)
	if err != nil {
		return Deleted{}, err
	}
	var deleted Deleted
	api, err := q.sessions.API(ctx, throwaway)
	if err == nil {
		deleted, err = q.delete(ctx, api, throwaway)
	}
	if models.HasCode(err, models.NotSignedIn) {
		err = models.Advise(models.Errorf(models.Refused, "Nothing was deleted: %s is gone already, has a new password, "+
			"or was made by another account, on another machine or under another MCP_SECRET.", throwaway.Account),
			"signin", "If it still exists, call signin with its credentials first.")
	}
	return deleted, err
}

func (q *QA) delete(ctx context.Context, api *qauto.Client, account models.Caller) (Deleted, error) {
	sharing, err := api.Sharing(ctx)
	if err != nil {
		return Deleted{}, err
	}
	if err := api.DeleteAccount(ctx); err != nil {
		return Deleted{}, err
	}
	q.sessions.Forget(account)
	return Deleted{Email: account.Account, Sharing: sharing}, q.sessions.EndGrants(ctx, account)
}
