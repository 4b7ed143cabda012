package garage

import (
	"context"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// CheckOwner refuses a member at once. The garage would refuse too, but only after a preview or a first step.
func CheckOwner(ctx context.Context, api *qauto.Client, right logbook.OwnersRight) error {
	sharing, err := api.Sharing(ctx)
	if err != nil {
		return err
	}
	return logbook.CheckOwner(sharing, right)
}

// sharingAPI needs no session.Change, because the garage makes each check of sharing inside the write.
func (g *Garage) sharingAPI(ctx context.Context, caller models.Caller) (*qauto.Client, error) {
	api, err := g.sessions.API(ctx, caller)
	if err != nil {
		return nil, err
	}
	return api, api.CheckSharing()
}

// Invite makes a code with which one other account can join the caller's garage.
func (g *Garage) Invite(ctx context.Context, caller models.Caller) (models.Members, error) {
	api, err := g.sharingAPI(ctx, caller)
	if err != nil {
		return models.Members{}, err
	}
	return api.Invite(ctx)
}

// RemoveMember sends a member of the caller's garage back to their own.
func (g *Garage) RemoveMember(ctx context.Context, caller models.Caller, email string) (models.Members, error) {
	api, err := g.sharingAPI(ctx, caller)
	if err != nil {
		return models.Members{}, err
	}
	members, err := api.RemoveMember(ctx, email)
	if models.HasCode(err, models.NotFound) {
		err = models.Advise(models.Errorf(models.NotFound, "%.80q is no member of this garage.", email),
			"get_account", "To list the members, call get_account.")
	}
	return members, err
}

// Join takes the caller into the garage that a code is for.
func (g *Garage) Join(ctx context.Context, caller models.Caller, code string) (User, error) {
	api, err := g.sharingAPI(ctx, caller)
	if err != nil {
		return User{}, err
	}
	// After a lost reply, being a member must mean that this call made the account one.
	own, err := api.Sharing(ctx)
	if err != nil {
		return User{}, err
	}
	if err := logbook.CheckJoin(own); err != nil {
		return User{}, err
	}
	if err := api.Join(ctx, code); err != nil {
		return User{}, err
	}
	return readUser(ctx, api)
}

// Leave takes the caller back to their own garage, if they are in another's.
func (g *Garage) Leave(ctx context.Context, caller models.Caller) (User, error) {
	api, err := g.sharingAPI(ctx, caller)
	if err != nil {
		return User{}, err
	}
	if err := api.Leave(ctx); err != nil {
		return User{}, err
	}
	return readUser(ctx, api)
}
