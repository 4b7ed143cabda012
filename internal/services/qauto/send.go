package qauto

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"

	"qauto-mcp/internal/logging"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

const (
	maxTries        = 3
	firstRetryPause = 100 * time.Millisecond
	// longestReadWait is the longest rate limit that a read waits for.
	longestReadWait = 3 * time.Second
)

// sendAndRetry returns a 2xx response or an error. Only harmless requests are tried again.
func (b *backend) sendAndRetry(ctx context.Context, req request) (response, error) {
	var failure error
	attempt := func() (response, error) {
		res, err := b.send(ctx, req)
		switch {
		case err != nil:
			failure = b.noAnswer(req, err)
		case res.status >= http.StatusMultipleChoices:
			failure = b.refusal(req, res)
		default:
			return res, nil
		}
		switch wait := models.AsError(failure).RetryAfter; {
		case !req.harmless || req.once || isTimeout(err) || errors.Is(err, errReplyTooLarge):
			return res, backoff.Permanent(failure)
		case wait > 0 && wait <= longestReadWait:
			return res, &backoff.RetryAfterError{Duration: wait}
		case err != nil || res.status >= http.StatusInternalServerError:
			return res, failure
		}
		return res, backoff.Permanent(failure)
	}
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval = firstRetryPause
	res, err := backoff.Retry(ctx, attempt, backoff.WithBackOff(pauses), backoff.WithMaxTries(maxTries))
	if err != nil {
		return res, failure
	}
	return res, nil
}

// upload reads a body in small steps, and reports the bytes that have gone.
type upload struct {
	body       io.Reader
	step, sent int
	report     func(bytes int)
}

func (u *upload) Read(buffer []byte) (int, error) {
	n, err := u.body.Read(buffer[:min(len(buffer), u.step)])
	u.sent += n
	u.report(u.sent)
	return n, err
}

var errReplyTooLarge = errors.New("reply too large")

// send makes one exchange and logs it. It fails only when no whole answer came.
func (b *backend) send(ctx context.Context, req request) (res response, err error) {
	defer func(start time.Time) { b.logExchange(ctx, req, res, err, time.Since(start)) }(time.Now())
	ctx, cancel := context.WithTimeout(ctx, b.Timeout)
	defer cancel()

	outgoing, err := http.NewRequestWithContext(ctx, req.method, b.BaseURL.String()+req.path, bytes.NewReader(req.body))
	if err != nil {
		return res, err
	}
	outgoing.Header = req.header()
	if req.onSent != nil {
		outgoing.Body = io.NopCloser(&upload{body: outgoing.Body, step: 1 + len(req.body)/100, report: req.onSent})
	}
	if req.revision != "" {
		outgoing.Header.Set(models.RevisionHeader, req.revision)
	}
	if req.change != "" {
		outgoing.Header.Set(models.ChangeHeader, req.change)
	}
	if known := b.announced.Load(); !req.raw && (known == nil || known.Logbook) {
		outgoing.Header.Set(models.ExtensionsHeader, models.LogbookExtension)
	}
	if req.sid != "" {
		outgoing.AddCookie(&http.Cookie{Name: models.SessionCookie, Value: req.sid})
	}
	incoming, err := b.http.Do(outgoing)
	if err != nil {
		return res, err
	}
	defer incoming.Body.Close()

	res = response{status: incoming.StatusCode, header: incoming.Header}
	res.body, err = io.ReadAll(io.LimitReader(incoming.Body, models.MaxReplyBytes+1))
	if len(res.body) > models.MaxReplyBytes {
		return res, errReplyTooLarge
	}
	return res, err
}

func (b *backend) logExchange(ctx context.Context, req request, res response, err error, took time.Duration) {
	path := logging.Path(req.path)
	level, outcome := slog.LevelInfo, slog.Int("status", res.status)
	if err != nil {
		level, outcome = slog.LevelWarn, slog.String("error", cause(err))
	} else if req.quiet {
		level = slog.LevelDebug
	}
	// Only a sid proves an account. What was typed as the email of a failed sign-in may even be a password.
	var account slog.Attr
	if req.sid != "" || res.sid() != "" {
		account = slog.String("account", req.account)
	}
	b.Log.LogAttrs(ctx, level, "QAuto request", slog.String("method", req.method), slog.String("path", path), outcome,
		account, slog.Duration("took", took))

	if b.LogBodyChars > 0 && !req.raw && !req.binary && b.Log.Enabled(ctx, slog.LevelDebug) {
		loggable := func(body []byte) string {
			if len(body) == 0 {
				return ""
			}
			return words.Shorten(req.withoutSecrets(logging.MaskJSON(body)), b.LogBodyChars)
		}
		b.Log.DebugContext(ctx, "QAuto bodies", "path", path, "sent", loggable(req.body), "received", loggable(res.body))
	}
}
