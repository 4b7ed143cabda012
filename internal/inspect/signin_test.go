package inspect

import (
	"net/http"
	"testing"
)

func TestWhichRefusalsAskForASignIn(t *testing.T) {
	const wider = `Bearer error="insufficient_scope"`
	for _, test := range []struct {
		status                      int
		challenge, token, userToken string
		want                        bool
	}{
		{http.StatusUnauthorized, "Bearer", "", "", true},
		{http.StatusUnauthorized, "Bearer", "refused", "", false},
		{http.StatusUnauthorized, "Bearer", "", "Bearer mine", false},
		{http.StatusUnauthorized, `Basic realm="x"`, "", "", false},
		{http.StatusForbidden, "Bearer", "", "", false},
		{http.StatusForbidden, wider, "narrow", "", true},
	} {
		endpoint := &Endpoint{Header: http.Header{"Authorization": {test.userToken}}, token: test.token}
		endpoint.latest.Store(&httpAnswer{test.status, http.Header{"Www-Authenticate": {test.challenge}}})
		if endpoint.WantsSignIn() != test.want {
			t.Errorf("%+v", test)
		}
	}
}

func TestOnlyAWebPageIsOpened(t *testing.T) {
	_, err := fetchCode(t.Context(), nil, "file:///page.html", func(string) { t.Fatal("it was opened") })
	wantError(t, err, "not a web address")
}
