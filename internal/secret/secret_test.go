package secret

import (
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	for want, names := range map[Likeness]string{
		Sure:    "password repeatPassword NEWPASSWORD X-Pwd pass api_key apiKey X-Access-Key clientSecret inviteCode пароль",
		Likely:  "token accesstoken key X-Auth Proxy-Authorization Cookie sid X-Sid session JSESSIONID remember_me",
		Related: "password2 password_confirmation X-Auth-User max_tokens",
		Unlike: "mileage passengers author keyword inside sort_key nextPageToken Idempotency-Key WWW-Authenticate " +
			"Access-Control-Allow-Credentials",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := LikenessOf(name); got != want {
				t.Errorf("%s: got %d, want %d", name, got, want)
			}
		}
	}
}

func TestOnlyASecretsValueIsMasked(t *testing.T) {
	for text, want := range map[string]string{
		`{"b":1.0, "password" : "a\"b", "a":2}`:           `{"b":1.0, "password" : "***", "a":2}`,
		`{"password":"password","apiKey":"k"}`:            `{"password":"***","apiKey":"***"}`,
		`{"password":12,"sid":"x"}`:                       `{"password":"***","sid":"***"}`,
		`{"password":{"v":"a}b","n":[1,null]},"a":"b"}`:   `{"password":{"v":"***","n":["***",null]},"a":"b"}`,
		`{"password":["a]","b"],"a":{"pwd":{"pwd":"c`:     `{"password":["***","***"],"a":{"pwd":{"pwd":"***`,
		`{"password":"Hunter"D1234","a":1}`:               `{"password":"***","a":1}`,
		`{"passw\u006frd":"x","api key":"y"}`:             `{"passw\u006frd":"***","api key":"***"}`,
		`{"a":"{\"password\":\"x\"}"}`:                    `{"a":"{\"password\":\"***\"}"}`,
		`{"email":"a" "repeatPassword":"cut`:              `{"email":"a" "repeatPassword":"***`,
		"{'pwd': 'it's',\n password: a b }":               "{'pwd': '***',\n password: *** }",
		`password=x&email=a&oldPassword=y`:                `password=***&email=a&oldPassword=***`,
		`email=a&password=Hunter C;1"234`:                 `email=a&password=***`,
		`http://a/b?api_key=x&session=y&u%5Bpwd%5D=z&c=1`: `http://a/b?api_key=***&session=***&u%5Bpwd%5D=***&c=1`,
		`{"message":"no session for sid=x; sorry"}`:       `{"message":"no session for sid=***; sorry"}`,
		`<a token="x"><password>a b</password></a>`:       `<a token="***"><password>***</password></a>`,
		"--b\nA: b; name=\"password\"\n\nx y\n--b--":      "--b\nA: b; name=\"password\"\n\n***\n--b--",
	} {
		if got := MaskFields(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWhatIsNoSecretStays(t *testing.T) {
	for _, text := range []string{
		`{"password":"","repeatPassword":null,"pwd":{},"rememberMe":true}`, `password=&email=a`, `{"a":"b?sid=","c":1}`,
		`{"status":"error","message":"\"password\" is not allowed to be empty"}`,
		`{"message":"Wrong password","passengers":3,"note":"toll pass: 5, inside=1"}`,
	} {
		if got := MaskFields(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestKnownSecretsAreMaskedWhole(t *testing.T) {
	if got := MaskKnown("a Garage2468xy car", "Garage24", "Garage2468xy", "car", ""); got != "a *** car" {
		t.Errorf("got %s", got)
	}
}

func FuzzMaskFields(f *testing.F) {
	f.Add(`{"password":{"v":["a",1]},"b":"sid=c"} <pwd>d</pwd>`)
	f.Fuzz(func(t *testing.T, text string) {
		if masked := MaskFields(text); masked != text && !strings.Contains(masked, Mask) {
			t.Errorf("%q became %q", text, masked)
		}
	})
}
