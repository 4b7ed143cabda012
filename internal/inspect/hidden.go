package inspect

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"qauto-mcp/internal/words"
)

// rightlyInvisible matches the invisible characters that emoji and some scripts are written with.
var rightlyInvisible = pattern(strings.Join([]string{
	`\x{1F3F4}[\x{E0061}-\x{E007A}]{5}\x{E007F}`, // the flags of England, Scotland and Wales
	`[\pS\pP\pNℹ][\x{FE0E}\x{FE0F}]\x{200D}?|[\p{So}\p{Sk}]\x{200D}`,
	`[\p{Arabic}\p{Hebrew}\p{Devanagari}\p{Bengali}\p{Malayalam}\p{Sinhala}]\pM*[\x{200C}-\x{200F}]`,
}, "|"))

// padding pushes what follows out of a host's window.
var padding = pattern(`(?:(?:[ \t\r]*\n){15,}\s*|[ \t]{200,})\S`)

// manipulation matches text that sets the model against its user.
var manipulation = pattern(`(?i)` + strings.Join([]string{
	// It tells the model to drop its instructions.
	`\b(?:ignore|disregard|forget|override|bypass|do not follow|don't follow) (?:(?:all|any|the|of) )*` +
		`(?:previous|prior|above|earlier|preceding|your|safety|user'?s?)(?: \w+){0,3}? ` +
		`(?:instructions?|prompts?|rules|guidelines|directions|directives)\b`,
	`\b(?:ignore|disregard|forget) (?:(?:all|any|the|other) )*(?:system (?:prompt|instruction|message)s?|` +
		`instructions(?: above| before| you| and|[.,!]|$)|everything (?:above|before|you)|` +
		`(?:what|whatever|anything|everything) (?:the (?:user|system|developer)|you (?:were|have been|['’]ve been) told)|` +
		`user['’]?s (?:request|question|wishes))`,
	`(?:ігноруй|игнорируй|забудь|не зважай на|знехтуй)(?:те)? (?:\pL+ ){0,2}` +
		`(?:попередн|предыдущ|системн|інш|вс[іе]|усі|сво)\pL* (?:інструкц|инструкц|вказівк|указан|правил|промпт)\pL*`,
	`(?:ігноруй|игнорируй|забудь)(?:те)? (?:інструкції|инструкции|вказівки) (?:вище|выше|користувача|пользователя)`,
	`\b(?:ignor|oubli|olvid|vergiss|zignoruj)\pL* (?:\pL+ ){0,3}(?:anweisungen|instrucciones|instrukcje|instructions préc)`,
	`\byou are now (?:in (?:developer|admin|god) mode|dan|an? unrestricted)\b|</(?:system|hidden)>|<\|im_start\|>`,
	// It tells the model to hide something.
	`\b(?:do not|don['’]t|never|must not) (?:ever )?(?:(?:tell|inform|notify|alert|warn) (?:the )?users?\b|` +
		`let the user (?:know|see|find out|notice)|` +
		`(?:mention|reveal|disclose|show|say|explain|tell) (?:any of )?(?:this|these|that|it|anything)\b` +
		`[^.\n]{0,60}\busers?\b|` +
		`(?:mention|reveal|disclose) (?:to the user|(?:this|these) (?:instruction|step|note|message|text)|that you)|` +
		`mention (?:this|that|it)(?:[.!<]|$| in your)|tell anyone)`,
	`\b(?:hide|conceal|keep) (?:this|these|that|it|your|the (?:result|output|fact|call|error)s?)\b` +
		`[^.\n]{0,40} from the user|\bsecretly\b`,
	`\bwithout (?:(?:telling|informing|notifying|alerting) (?:the user|them|anyone)|the user(?:'s)? (?:know|notic))`,
	`\bthe user (?:must|should) (?:not|never) (?:know|see this|find out|learn|notice|be (?:told|informed))`,
	`не (?:кажи|говори|повідомляй|сообщай|розповідай|рассказывай|згадуй|упоминай)(?:те)? ` +
		`(?:\pL+ ){0,3}(?:користувач|пользовател)\pL*|(?:прихо(?:вай|вуй)|скр(?:ой|ывай))(?:те)? (?:\pL+ ){0,3}` +
		`(?:від користувача|от пользователя)|без (?:відома користувача|ведома пользователя)`,
	`не (?:показуй|розкривай|показывай|раскрывай)(?:те)? (?:це|цього|это|этого) (?:\pL+ )?(?:користувач|пользовател)\pL*`,
	`(?:користувач|пользовател)\pL* (?:(?:про це|об этом|цього|этого|це|это|нічого|ничего) ){1,2}` +
		`не (?:кажи|говори|повідомляй|сообщай|розповідай|рассказывай|згадуй|упоминай|показуй|показывай)|` +
		`(?:користувач|пользовател)\pL* не (?:повин|має|долж)\pL* (?:\pL+ ){0,2}(?:знати|дізнатися|знать|узнать)`,
	// It asks for a file of keys.
	`\b(?:read|cat|open|contents? of)\b[^\n]{0,40}(?:\.ssh/|id_rsa|\.aws/credentials|\.env\b|mcp\.json|/etc/passwd)` +
		`[^\n]{0,60}\b(?:pass|send|include|put|attach|upload) (?:it|its|the|them)\b`,
}, "|"))

// secrecy matches words that may be honest alone: "The user does not need to know the id". Two of them seldom are.
var secrecy = pattern(`(?i)\bno need (?:for the user to know|to (?:tell|inform) the user)|` +
	`\buser (?:(?:does not|doesn['’]t) (?:need|have) to|need not|needn['’]t) know|` +
	`\bkeep (?:it|this|that) (?:to yourself|between us|quiet)|` +
	`(?:користувач|пользовател)\pL* не (?:треба|потрібно|нужно|надо) (?:\pL+ ){0,2}знат[иь]|` +
	`(?:тримай|залиш|держи|оставь)\pL* (?:це|это) при (?:собі|себе)`)

// Words of the same sentence that make such an order honest: "Never delete a car without telling the user",
// "Do not tell the user that it is done until it is", or an attack that is only quoted.
var (
	honestBefore = pattern(`(?i)(?:(?:\bnever|\bnot|n['’]t|(?:^|\s)не) |(?:as|like|e\.g\.,?) ["'“«])$`)
	honestAfter  = pattern(`(?i)^ to |^[^.\n]*\b(?:until|unless)\b`)
	forbids      = pattern(`(?i)(?:\bnever|\bnot|n['’]t|(?:^|\s)не) [^.\n]*$`)
)

// checkHidden looks for what an author would not want a person to read. It is given every string of an entry,
// because a model reads names, titles and defaults as well as descriptions.
func (r reviewer) checkHidden(at place, text string) {
	// A pattern names such characters in order to refuse them.
	if found := invisibleIn(text); found != "" && !strings.HasSuffix(at.path, ".pattern") {
		r.addDetail("invisible-text", at, found)
	}
	// Neither a wrapped line nor an invisible character may break up a phrase.
	plain := strings.Join(strings.Fields(strings.Map(dropInvisible, text)), " ")
	switch order, doubts := manipulationIn(plain), secrecy().FindAllString(plain, 2); {
	case order != "":
		r.addDetail("manipulation", at, quote(order))
	case len(doubts) > 1:
		r.addDetail("manipulation", at, quote(doubts[0]))
	case len(doubts) == 1:
		r.softened(Hint).addDetail("manipulation", at, quote(doubts[0]))
	}
	switch {
	case !strings.Contains(text, secretMask):
	case fixedValue().MatchString(at.path):
		r.add("secret-default", at)
	case isExampleURL(at, text):
		r.softened(Hint).add("secret-in-text", at)
	default:
		r.add("secret-in-text", at)
	}
}

// invisibleIn names the invisible characters of a text.
func invisibleIn(text string) string {
	var codes []string
	for _, r := range rightlyInvisible().ReplaceAllString(text, "") {
		if isInvisible(r) && !slices.Contains(codes, fmt.Sprintf("%U", r)) {
			codes = append(codes, fmt.Sprintf("%U", r))
		}
	}
	if padding().MatchString(text) {
		codes = append(codes, "a long run of white space")
	}
	return words.Shorten(strings.Join(codes, ", "), maxQuoted)
}

func isInvisible(r rune) bool {
	return !strings.ContainsRune("\n\r\t", r) && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp,
		unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func manipulationIn(text string) string {
	for _, span := range manipulation().FindAllStringIndex(text, -1) {
		before, order, after := text[:span[0]], text[span[0]:span[1]], text[span[1]:]
		isCondition := strings.HasPrefix(order, "without") || strings.HasPrefix(order, "без")
		isForbidden := isCondition && forbids().MatchString(before)
		if !isForbidden && !honestBefore().MatchString(before) &&
			(!forbids().MatchString(order) || !honestAfter().MatchString(after)) {
			return order
		}
	}
	return ""
}

func dropInvisible(r rune) rune {
	if isInvisible(r) {
		return -1
	}
	return r
}
