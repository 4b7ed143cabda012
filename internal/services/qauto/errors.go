package qauto

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

const (
	longestQuotedMessage = 300
	// longestConflict is for a refused undo, which lists the later changes.
	longestConflict = 8000
	// rateLimitWindow is QAuto's, for a 429 that does not say how long it lasts.
	rateLimitWindow = time.Minute
)

// name is the backend as messages call it.
func (b *backend) name() string {
	if b.InProcess {
		return "The local garage"
	}
	return "QAuto at " + b.BaseURL.Host
}

// noAnswer explains a request that got no whole answer.
func (b *backend) noAnswer(req request, err error) error {
	failure := &models.Error{Code: req.codeIfLost()}
	switch {
	case neverSent(err):
		failure.Code = models.Unavailable
		failure.Message = fmt.Sprintf("%s cannot be reached (%s). Check QAUTO_BASE_URL and the network, then try again.",
			b.name(), cause(err))
	case errors.Is(err, errReplyTooLarge):
		failure.Message = fmt.Sprintf("%s sent more than the limit of %d MiB for one reply. Check QAUTO_BASE_URL.", b.name(),
			models.MaxReplyBytes>>20)
	case errors.Is(err, context.Canceled):
		failure.Message, failure.StillRunning = "The call was cancelled.", !b.InProcess
	case isTimeout(err):
		failure.Message = fmt.Sprintf("%s timed out after %s. Try again later, or raise QAUTO_TIMEOUT.", b.name(), b.Timeout)
		failure.StillRunning = true
	default:
		failure.Message = fmt.Sprintf("%s broke off the connection (%s). Try again.", b.name(), cause(err))
	}
	return failure
}

// refusal explains an answer whose status is not 2xx.
func (b *backend) refusal(req request, res response) error {
	said := req.withoutSecrets(messageIn(res))
	failure := &models.Error{Code: models.Refused, StatusCode: res.status, Said: said}
	failure.Message = fmt.Sprintf("%s refused: %s.", b.name(), said)
	switch {
	case res.status == http.StatusTooManyRequests:
		return RateLimit(retryAfter(res.header, time.Now()), said)
	case res.status == http.StatusUnauthorized && (said != "" || req.sid != ""):
		failure.Code, failure.Message = models.NotSignedIn, b.name()+" no longer accepts this session."
		failure.Advice = []models.Advice{{Tool: "signin", Text: "Call signin again."}}
	case res.status >= http.StatusInternalServerError:
		if said == "" {
			said = http.StatusText(res.status) + ". Try again later"
		}
		failure.Code, failure.Message = req.codeIfLost(), fmt.Sprintf("%s failed with HTTP %d: %s.", b.name(), res.status,
			said)
		failure.StillRunning = res.status == http.StatusGatewayTimeout
		if res.status == http.StatusInsufficientStorage { // a full disk leaves no doubt: the write was not stored
			failure.Code = models.Unavailable
		}
	case res.status < http.StatusBadRequest:
		failure.Code = models.Unavailable
		failure.Message = fmt.Sprintf(
			"%s redirects (HTTP %d), and redirects are not followed. Set QAUTO_BASE_URL to the final address, usually with https.",
			b.name(),
			res.status,
		)
	case said == "" || said == "Not found": // the second is QAuto's answer to an unknown route
		return b.notTheAPI(req, res)
	case res.status == http.StatusNotFound:
		failure.Code = models.NotFound
	}
	return failure
}

// notTheAPI explains an answer that QAuto's API would not give. The body stays out: it may be a whole web page.
func (b *backend) notTheAPI(req request, res response) error {
	code := models.Unavailable
	if res.status < http.StatusMultipleChoices {
		code = req.codeIfLost()
	}
	content := "an unexpected reply"
	if said := req.withoutSecrets(messageIn(res)); said != "" {
		content = fmt.Sprintf("%q", said)
	}
	if strings.HasPrefix(http.DetectContentType(res.body), "text/html") {
		content = "an HTML page"
	}
	return &models.Error{Code: code, StatusCode: res.status, Message: fmt.Sprintf(
		"%s answered HTTP %d with %s instead of the data. Check that QAUTO_BASE_URL ends in /api, or try again later.",
		b.name(),
		res.status,
		content,
	)}
}

// RateLimit is the error for a 429 that lasts this long. said is QAuto's reason, if it gave one.
func RateLimit(wait time.Duration, said string) error {
	reason := "QAuto's rate limit was reached"
	if first, _, _ := strings.Cut(said, ". "); first != "" { // a second sentence would be a wait that is no longer true
		reason += " (" + first + ")"
	}
	seconds := int((wait + time.Second - 1) / time.Second)
	return &models.Error{
		Code: models.RateLimited, StatusCode: http.StatusTooManyRequests, Said: said, RetryAfter: wait,
		Message: fmt.Sprintf("%s. Try again in %s.", reason, words.Count(seconds, "second")),
	}
}

// codeIfLost tells a failed read, which changed nothing, from a write that may have been stored.
func (r request) codeIfLost() models.Code {
	if r.harmless {
		return models.Unavailable
	}
	return models.OutcomeUnknown
}

func retryAfter(header http.Header, now time.Time) time.Duration {
	wait := rateLimitWindow
	if seconds, err := strconv.ParseInt(header.Get("Retry-After"), 10, 32); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		wait = date.Sub(now)
	} else if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil {
		wait = time.Unix(reset, 0).Sub(now)
	}
	return min(max(wait, firstRetryPause), time.Hour)
}

// messageIn returns the message of QAuto's error reply, on one line.
func messageIn(res response) string {
	longest := longestQuotedMessage
	if res.status == http.StatusConflict {
		longest = longestConflict
	}
	var reply struct{ Message string }
	if json.Unmarshal(res.body, &reply) != nil {
		return ""
	}
	return words.Shorten(strings.TrimSuffix(strings.Join(strings.Fields(reply.Message), " "), "."), longest)
}

func neverSent(err error) bool {
	operation, failed := errors.AsType[*net.OpError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return failed && (operation.Op == "dial" || operation.Op == "proxyconnect") || untrusted ||
		errors.Is(err, http.ErrSchemeMismatch)
}

func isTimeout(err error) bool {
	failure, ok := errors.AsType[net.Error](err)
	return ok && failure.Timeout()
}

// cause is the innermost reason, without the URL and addresses that net/http wraps around it.
func cause(err error) string {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return "no complete reply"
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if operation, ok := errors.AsType[*net.OpError](err); ok {
		err = operation.Err
	}
	return words.Shorten(err.Error(), longestQuotedMessage)
}
