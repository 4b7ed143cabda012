package data

import _ "embed"

// Instructions is the repair manuals known from public evidence, as a JSON list of models.Instruction.
// Hosted QAuto has more, under other ids.
//
//go:embed instructions.json
var Instructions []byte
