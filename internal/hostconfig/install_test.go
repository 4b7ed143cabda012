package hostconfig

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const binary = "/bin/q"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func configWith(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func wantText(t testing.TB, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", filepath.Base(path), diff)
	}
}

// In each text, what install adds stands between « and ».
func TestInstallAddsOnlyTheEntry(t *testing.T) {
	for _, c := range []struct{ name, host, text string }{
		{"empty", "gemini", "«{\n  \"mcpServers\": {\n    \"qauto\": {\n      \"command\": \"/bin/q\"\n    }\n  }\n}\n»"},
		{
			"only a comment", "gemini",
			"// mine«\n{\n  \"mcpServers\": {\n    \"qauto\": {\n      \"command\": \"/bin/q\"\n    }\n  }\n}\n»",
		},
		{
			"empty object", "claude-code",
			"{«\n  \"mcpServers\": {\n    \"qauto\": {\n      \"type\": \"stdio\",\n" +
				"      \"command\": \"/bin/q\"\n    }\n  }\n»}",
		},
		{
			"empty section", "gemini",
			"{\n    \"mcpServers\": {«\n        \"qauto\": {\n            \"command\": \"/bin/q\"\n        }\n    »}\n}\n",
		},
		{"one line", "cursor", `{"n":1e999,"mcpServers":{«"qauto": {"type": "stdio","command": "/bin/q"},»"a":{}}}`},
		{
			"BOM, CRLF, tabs, comments and trailing commas", "gemini",
			"\ufeff{\r\n\t\"mcpServers\": { /* a\r\nb */ // c\r\n" +
				"«\t\t\"qauto\": {\r\n\t\t\t\"command\": \"/bin/q\"\r\n\t\t},\r\n»" +
				"\t\t// about a\r\n\t\t\"a\": {},\r\n\t},\r\n} // end",
		},
		{
			"a project's servers are not the user's", "claude-desktop",
			"{\n«  \"mcpServers\": {\n    \"qauto\": {\n      \"command\": \"/bin/q\"\n    }\n  },\n»" +
				"  \"projects\": {\"mcpServers\": {\"qauto\": {}}}\n}\n",
		},
		{"section given twice", "gemini", `{"mcpServers":{},"mcpServers":{«"qauto": {"command": "/bin/q"}»}}`},
		{"empty", "codex", "«[mcp_servers.qauto]\ncommand = \"/bin/q\"\n»"},
		{
			"no last line ending", "codex",
			"\ufeffa = nan\r\nb = 2026-01-02T03:04:05+02:00 # c" +
				"«\r\n\r\n[mcp_servers.qauto]\r\ncommand = \"/bin/q\"»",
		},
		{
			"header in a string", "codex",
			"a = '''\n[mcp_servers.qauto]\n'''\n[mcp_servers.qauto2]\n" +
				"«\n[mcp_servers.qauto]\ncommand = \"/bin/q\"\n»",
		},
		{"dotted keys", "codex", "mcp_servers.a.command = 'a'\n«\n[mcp_servers.qauto]\ncommand = \"/bin/q\"\n»"},
		{"inline section", "codex", "mcp_servers = {« qauto.command = \"/bin/q\",» a = { command = 'a' } }\n"},
		{"empty inline section", "codex", "mcp_servers = {« qauto.command = \"/bin/q\"»}\n"},
	} {
		t.Run(c.host+"/"+c.name, func(t *testing.T) {
			before, after := withoutAndWith(c.text)
			host, path := mustFind(t, c.host), configWith(t, before)
			for run := range 2 {
				result, err := host.Install(path, Entry{Command: binary})
				must(t, err)
				if result.Changed != (run == 0) {
					t.Errorf("run %d: %+v", run+1, result)
				}
				wantText(t, path, after)
				wantText(t, path+backupSuffix, before)
			}
			for range 2 {
				_, err := host.Uninstall(path)
				must(t, err)
				wantText(t, path, before)
				wantText(t, path+backupSuffix, after)
			}
		})
	}
}

func withoutAndWith(marked string) (without, with string) {
	for part := range strings.SplitSeq(marked, "»") {
		kept, added, _ := strings.Cut(part, "«")
		without, with = without+kept, with+kept+added
	}
	return without, with
}

func TestInstallKeepsWhatTheUserAdded(t *testing.T) {
	for _, c := range []struct{ host, text string }{
		{"cursor", `{"mcpServers": {"qauto": {"args": ["serve"], "command": /* c */ "/old", "env": {"command": "x"}}}}`},
		{"cursor", `{"mcpServers": {"qauto": {«"command": "/bin/q",»"env": {}}}}`},
		{
			"codex",
			"[ mcp_servers . \"qauto\" ] # c\nargs = [\"serve\"]\ncommand = \"/old\" # d\n" +
				"[mcp_servers.qauto.env]\ncommand = 'x'\n",
		},
		{"codex", "[mcp_servers]\nqauto = { env = { A = 'b' }, command = \"/old\" }\n"},
		{"codex", "[mcp_servers]\nqauto = {« command = \"/bin/q\",» env = { A = 'b' } }\n"},
		{"codex", "[mcp_servers.qauto] # c\n«command = \"/bin/q\"\n»args = []\n"},
		{"codex", "[mcp_servers.qauto.env]\nA = 'b'\n«\n[mcp_servers.qauto]\ncommand = \"/bin/q\"\n»"},
		{"codex", "[mcp_servers]\n«qauto.command = \"/bin/q\"\n»qauto.env = { A = 'b' }\n"},
	} {
		before, after := withoutAndWith(c.text)
		path := configWith(t, before)
		entry := Entry{Command: binary}
		if strings.Contains(before, `"serve"`) {
			entry.Args = []string{"serve"}
		}
		result, err := mustFind(t, c.host).Install(path, entry)
		must(t, err)
		wantText(t, path, strings.Replace(after, "/old", binary, 1))
		if result.Previous == nil || (len(result.Previous.Args) > 0) != strings.Contains(before, "serve\"]") {
			t.Errorf("%s: previous entry %+v", before, result.Previous)
		}
	}
}

// In each text, what uninstall removes stands between « and ». There is no backup to go by.
func TestUninstallRemovesOnlyTheEntry(t *testing.T) {
	for _, c := range []struct{ host, text string }{
		{"cursor", "{\"mcpServers\": {\n  \"a\": {}«,» // about a\n«  \"qauto\": {\n    \"command\": \"q\"\n  }\n»}}"},
		{"cursor", "{\"mcpServers\": {\n  \"a\": {},\n«  \"qauto\": {\"url\": \"u\"},\n»  // about b\n  \"b\": {},\n}}"},
		{"cursor", "{\"mcpServers\": {\n  // c\n«  \"qauto\": {},\n»}}"},
		{"cursor", "{\"mcpServers\": {«\n  \"qauto\": {}\n»}}"},
		{"cursor", `{"mcpServers": {«"qauto": {}» /* c */«,»"a": {}«,"qauto": {}»}}`},
		{
			"codex",
			"a = 1\n«\n[mcp_servers.qauto]\n# ours\ncommand = 'q'\nargs = [\n'[x]',\n]\n»" +
				"\n# about b\n[mcp_servers.b]\n«[mcp_servers.qauto.env]\nA = 'b'\n»",
		},
		{"codex", "a = 1«\n\n[mcp_servers.qauto]\ncommand = 'q'»"},
		{"codex", "[mcp_servers]\n«qauto.command = 'q' # c\n»a.command = 'a'\n«qauto.args = []\n»"},
		{"codex", "mcp_servers = { a = {}«, qauto = { command = 'q' }» }\n"},
		{"codex", "mcp_servers = {« qauto.command = 'q',» a = {} }\n"},
	} {
		after, before := withoutAndWith(c.text)
		path := configWith(t, before)
		_, err := mustFind(t, c.host).Uninstall(path)
		must(t, err)
		wantText(t, path, after)
	}
}

func TestUninstallKeepsLaterEdits(t *testing.T) {
	host, path := mustFind(t, "codex"), configWith(t, "a = 1\n")
	_, err := host.Install(path, Entry{Command: binary})
	must(t, err)
	must(t, os.WriteFile(path, []byte("a = 2\n\n"+host.Snippet("", Entry{Command: binary})), 0o600))
	_, err = host.Uninstall(path)
	must(t, err)
	wantText(t, path, "a = 2\n")
}

func TestANullVariableIsUnset(t *testing.T) {
	entry, err := mustFind(t, "vscode").Read(configWith(t, `{"mcpServers": {"qauto": {"env": {"A": null, "B": 8000}}}}`))
	must(t, err)
	if diff := cmp.Diff(map[string]string{"B": "8000"}, entry.Env); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAnyPathSurvivesQuoting(t *testing.T) {
	const command = `C:\Users\Олена & "Co"\new's\qauto-mcp.exe`
	for _, host := range All() {
		_, entry, err := host.parse(host.Snippet("", Entry{Command: command}))
		if err != nil || entry.Command != command {
			t.Errorf("%s: %+v, %v", host.Name, entry, err)
		}
	}
}

func TestRefusalsLeaveTheFileAlone(t *testing.T) {
	for _, c := range []struct{ host, text, command, want string }{
		{"cursor", "{\n  \"password\": Secret1\n}", binary, "not valid JSON at line 2, column 15"},
		{"cursor", "```json\n{}\n```", binary, "a Markdown fence"},
		{"cursor", `{"ї": “a”}`, binary, "column 7 (a curly quote)"},
		{"cursor", `{"a": {}`, binary, "ends too early"},
		{"codex", "a = 1\nb\u00a0= 2", binary, "line 2, column 2 (the invisible character U+00A0)"},
		{"codex", "a = 1\rb = 2\r", binary, "CR alone"},
		{"cursor", `{} {}`, binary, "not valid JSON"},
		{"cursor", `/* open`, binary, "not valid JSON"},
		{"cursor", `[]`, binary, "one JSON object"},
		{"cursor", `null`, binary, "one JSON object"},
		{"cursor", "\xff\xfe{\x00}\x00", binary, "save it as UTF-8"},
		{"cursor", `{"mcpServers": []}`, binary, "servers by name"},
		{"cursor", `{"mcpServers": null}`, binary, "servers by name"},
		{"cursor", `{"mcpServers": {"qauto": "Secret1"}}`, binary, "mcpServers.qauto must hold"},
		{"cursor", `{"mcpServers": {"qauto": {"command": ["a"]}}}`, binary, "as a string"},
		{"cursor", `{"mcpServers": {"qauto": {"args": "--read-only"}}}`, binary, "as a list"},
		{"gemini", `{"mcpServers": {"qauto": {"httpUrl": "u"}}}`, binary, "uninstall gemini"},
		{"cursor", `{}`, "/not/utf8/\xff", "cannot be edited safely"},
		{"codex", "a = 1\npassword = Secret1\n", binary, "not valid TOML at line 2"},
		{"codex", "[a]\n[a]\n", binary, "not valid TOML at line 2"},
		{"codex", `{"mcpServers": {}}`, binary, "not valid TOML"},
		{"codex", "[[mcp_servers]]\n", binary, "servers by name"},
		{"codex", "[mcp_servers.qauto]\nurl = 'u'\n", binary, "connects to a URL"},
	} {
		path := configWith(t, c.text)
		_, err := mustFind(t, c.host).Install(path, Entry{Command: c.command})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "Secret1") {
			t.Errorf("%q: %v, want %q", c.text, err, c.want)
		}
		wantText(t, path, c.text)
		wantFiles(t, filepath.Dir(path), "config")
	}
}

func wantFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
}

// Whatever a host can read can be edited: the entry goes in and comes out, and the rest means the same.
func FuzzEdits(f *testing.F) {
	f.Add(`{"a": [1], /* c */ "mcpServers": {"b": {}, "qauto": {"env": {}}, } } // d`, false)
	f.Add("a = 1\n[mcp_servers.qauto.env]\nA = 'b' # c\n[mcp_servers]\nb = { command = 'b' }\n", true)
	f.Add("mcp_servers = { a = {}, qauto = { args = [] }, b.c = 1 }", true)
	f.Add("[mcp_servers.qauto]\nargs = [ # c\n'a',\n] # d\ncommand = 'q'", true)
	f.Fuzz(func(t *testing.T, text string, isTOML bool) {
		host := mustFind(t, map[bool]string{false: "cursor", true: "codex"}[isTOML])
		if _, previous, err := host.parse(text); err != nil || previous != nil && previous.URL != "" {
			t.Skip()
		}
		entry := Entry{Command: binary, Args: []string{"--a", "--b=c"}}
		installed := host.write(text, entry)
		if err := host.verify(text, installed, &entry); err != nil {
			t.Fatalf("install made %q", installed)
		}
		for _, from := range []string{text, installed} {
			if removed := host.format.remove(from, host.keys()); host.verify(text, removed, nil) != nil {
				t.Fatalf("uninstall made %q of %q", removed, from)
			}
		}
	})
}

func TestEachHostsEntryForAURL(t *testing.T) {
	for name, want := range map[string]string{
		"claude-code": `{"type":"http","url":"u"}`, "vscode": `{"type":"http","url":"u"}`, "cursor": `{"url":"u"}`,
		"gemini": `{"type":"http","url":"u"}`, "codex": `[mcp_servers.qauto]url="u"`,
	} {
		got := strings.Join(strings.Fields(mustFind(t, name).Snippet("", Entry{URL: "u"})), "")
		if !strings.Contains(got, want) {
			t.Errorf("%s: %s, want %s", name, got, want)
		}
	}
}
