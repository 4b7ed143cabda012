package config

import "testing"

func TestTheEnvFilesAccountGoesOnlyToItsOwnAddress(t *testing.T) {
	const own = "https://qauto.example/api"
	for _, c := range []struct {
		inFile, override string
		wantAccount      bool
	}{
		{own, "", true},
		{own, "https://QAuto.example/api/", true},
		{"", own, true},
		{own, "https://other.example/api", false},
		{own, "http://qauto.example/api", false},
		{own, "https://qauto.example:8443/api", false},
		{own, "https://qauto.example/other/api", false},
		{"qauto.example", "https://other.example/api", false},
	} {
		file := writeEnvFile(t, "QAUTO_EMAIL=a@example.com\nQAUTO_PASSWORD=Secret1\nQAUTO_BASE_URL="+c.inFile)
		override := map[string]string{"QAUTO_BASE_URL": c.override}
		for _, in := range []Inputs{
			{EnvFile: file, Getenv: func(name string) string { return override[name] }},
			{EnvFile: file, Getenv: func(string) string { return "" }, Flags: override},
		} {
			cfg, err := Load(in)
			hasEmail, hasPassword, warns := cfg.Email != "", cfg.Password != "", cfg.Warnings != nil
			if err != nil || hasEmail != c.wantAccount || hasPassword != c.wantAccount || warns == c.wantAccount {
				t.Errorf("%+v: email %q, password %q, warnings %q, %v", c, cfg.Email, cfg.Password, cfg.Warnings, err)
			}
		}
	}
}

func TestReadOnlyFromTheEnvironmentAlwaysCounts(t *testing.T) {
	environment := map[string]string{"MCP_READ_ONLY": "yes"}
	cfg, err := Load(Inputs{
		Getenv: func(name string) string { return environment[name] }, IgnoreEnv: true,
		Flags: map[string]string{"MCP_READ_ONLY": "false"}, Folders: Folders{Data: t.TempDir()},
	})
	if err != nil || !cfg.ReadOnly || cfg.Warnings != nil {
		t.Errorf("read-only %v, warnings %q, %v", cfg.ReadOnly, cfg.Warnings, err)
	}
}
