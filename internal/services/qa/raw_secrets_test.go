package qa

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

func TestAReportHasNoSecretOfItsRequest(t *testing.T) {
	report := newReport(qauto.Exchange{
		URL:  "http://127.0.0.1/api/cars?api_key=Hunter1111&session=Hunter2222&page=2",
		Sent: qauto.Message{Body: `{"apiKey":"Hunter3333","password":{"v":"Hunter4444"}}`},
		Got:  qauto.Message{Header: http.Header{"X-Auth": {"Hunter5555"}}, Body: "Neither Hunter1111 nor Hunter4444"},
	}, "")
	if all := fmt.Sprint(report); strings.Contains(all, "Hunter") || !strings.HasSuffix(report.URL, "=***&page=2") {
		t.Errorf("got %s", all)
	}
}

func TestAHeaderWithASecretsNameIsRefused(t *testing.T) {
	for name, refused := range map[models.HeaderLines]bool{
		"X-Pwd": true, "X-Auth": true, "X-Access-Key": true, "QAUTO_EMAIL": true, "Idempotency-Key": false,
	} {
		if _, err := parseHeaders(name + ": a"); (err != nil) != refused {
			t.Errorf("%s: %v", name, err)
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
