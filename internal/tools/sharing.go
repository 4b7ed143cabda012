package tools

import (
	"context"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
)

var _ = declare(handlers.shareGarage, toolkit.Spec{
	Name:        "share_garage",
	Title:       "Share the garage",
	Description: "Make a code that lets one other account use this garage.",
	Toolset:     models.LogbookTools,
	Effect:      toolkit.DoesAnything,
	Options:     toolkit.Options{OnlyOverHTTP: true},
})

type shareGarageArgs struct {
	Remove string `json:"remove,omitempty" jsonschema:"A member's email, to remove them instead."`
}

func (h handlers) shareGarage(
	ctx context.Context, caller models.Caller, args shareGarageArgs,
) (*toolkit.Result[models.Members], error) {
	if email := strings.TrimSpace(args.Remove); email != "" {
		members, err := h.garage.RemoveMember(ctx, caller, email)
		if err != nil {
			return nil, err
		}
		return toolkit.OK(members, "Removed %s. What they logged stays, and any unused code has ended.", email), nil
	}
	members, err := h.garage.Invite(ctx, caller)
	if err != nil {
		return nil, err
	}
	return toolkit.OK(members, "Give inviteCode to one person, who calls join_garage with it from their own account on "+
		"this server. They can then read and change all records. It works once, for %d days, and replaces any earlier code.",
		models.InviteDays), nil
}

var _ = declare(handlers.joinGarage, toolkit.Spec{
	Name:        "join_garage",
	Title:       "Join or leave a shared garage",
	Description: "Use another's garage in place of the user's own.",
	Toolset:     models.LogbookTools,
	Effect:      toolkit.Changes,
	Options:     toolkit.Options{OnlyOverHTTP: true},
})

type joinGarageArgs struct {
	InviteCode string `json:"inviteCode,omitempty" mistaken:"code,invite" jsonschema:"From its owner."`
	Leave      bool   `json:"leave,omitempty" jsonschema:"Go back to their own."`
}

func (h handlers) joinGarage(
	ctx context.Context, caller models.Caller, args joinGarageArgs,
) (*toolkit.Result[garage.User], error) {
	if args.Leave == (args.InviteCode != "") {
		return nil, models.Errorf(models.InvalidInput, "Give either inviteCode or leave.")
	}
	if args.Leave {
		user, err := h.garage.Leave(ctx, caller)
		if err != nil {
			return nil, err
		}
		return toolkit.OK(user, "Calls go to this account's own garage. %s", describeUser(user)), nil
	}
	user, err := h.garage.Join(ctx, caller, args.InviteCode)
	if err != nil {
		return nil, err
	}
	return toolkit.OK(user, "Joined. %s Its own garage waits untouched until it leaves.", describeUser(user)), nil
}
