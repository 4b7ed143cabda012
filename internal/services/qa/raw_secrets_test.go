package qa

import (
	"strings"
	"testing"

	"qauto-mcp/internal/services/qauto"
)

func TestOnlyASecretsValueIsMasked(t *testing.T) {
	for text, want := range map[string]string{
		`{"b":1.0, "password" : "a\"b", "a":2}`:     `{"b":1.0, "password" : "***", "a":2}`,
		`{"password":"password"}`:                   `{"password":"***"}`,
		`{"password":12,"sid":"x"}`:                 `{"password":***,"sid":"***"}`,
		`{"email":"a" "repeatPassword":"cut`:        `{"email":"a" "repeatPassword":"***`,
		`password=x&email=a&oldPassword=y`:          `password=***&email=a&oldPassword=***`,
		`{"message":"no session for sid=x; sorry"}`: `{"message":"no session for sid=***; sorry"}`,
	} {
		if got := maskFields(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWhatIsNoSecretStays(t *testing.T) {
	for _, text := range []string{
		`{"password":"","repeatPassword":null}`, `password=&email=a`,
		`{"status":"error","message":"\"password\" is not allowed to be empty"}`,
		`{"message":"Wrong password","passengers":3,"note":"toll pass: 5, inside=1"}`,
	} {
		if got := maskFields(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestAWeakPasswordHidesNoWord(t *testing.T) {
	const refusal = `{"message":"Wrong email or password"}`
	report := newReport(qauto.Exchange{
		Sent: qauto.Message{Body: `{"password":"password"}`}, Got: qauto.Message{Body: refusal},
	}, "")
	if report.Body != refusal || !strings.HasSuffix(report.Curl, `'{"password":"***"}'`) {
		t.Errorf("got %+v", report)
	}
}
