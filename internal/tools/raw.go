package tools

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qa"
	"qauto-mcp/internal/toolkit"
)

var _ = declare(handlers.callAPI, toolkit.Spec{
	Name:  "call_api",
	Title: "Send a raw API request",
	Description: "Send one unchecked request to QAuto's REST API as the account in use, and return the reply with a " +
		"curl for a bug report. An ended session stays ended. For testing the API, invalid input included; " +
		"qauto://api/rules has the routes. For ordinary work use the other tools.",
	Toolset: models.QATools,
	Effect:  toolkit.DoesAnything,
})

type callAPIArgs struct {
	Method    models.Method      `json:"method" jsonschema:"HTTP method."`
	Path      string             `json:"path" mistaken:"url,endpoint" jsonschema:"Below /api, with any query: /expenses?carId=1001."`
	Body      models.JSONText    `json:"body,omitempty" mistaken:"data,json,payload" jsonschema:"JSON text, sent as it is."`
	Headers   models.HeaderLines `json:"headers,omitempty" mistaken:"header" jsonschema:"Lines of Name: value. No Host or credential."`
	Anonymous bool               `json:"anonymous,omitempty" mistaken:"noAuth,guest" jsonschema:"Send no session."`
}

func (h handlers) callAPI(
	ctx context.Context, caller models.Caller, args callAPIArgs,
) (*toolkit.Result[models.RawReply], error) {
	report, err := h.qa.CallAPI(ctx, caller, models.RawRequest(args))
	if err != nil {
		return nil, err
	}
	result := toolkit.OK(report.RawReply, "QAuto answered HTTP %d.", report.StatusCode)
	if report.Cut {
		result.Message += " The body is too long to show whole; ask for less."
	}
	if report.BodyInFile {
		result.Message += " To run the curl, save the request's body as " + qa.CurlBodyFile + "."
	}
	switch {
	case report.SessionStarted:
		result.Message += " The session that it started is not kept."
		result.Advise("signin", "To work in that account, call signin.")
	case report.SessionEnded && caller.Grant != nil:
		result.Advise("get_account", "The session has ended. To renew it, call get_account.")
	case report.SessionEnded:
		result.Message += " The session has ended, and this tool does not renew it."
		result.Advise("signin", "For a new one, call signin.")
	}
	return result, nil
}
