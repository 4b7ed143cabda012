package oauth

import "golang.org/x/text/language"

// textsFor returns the first of a browser's languages that the page has, or else English.
func textsFor(acceptLanguage string) (code string, texts map[string]string) {
	preferred, _, _ := language.ParseAcceptLanguage(acceptLanguage) // a bad header gives none
	for _, tag := range preferred {
		base, _ := tag.Base()
		if texts, found := languages[base.String()]; found {
			return base.String(), texts
		}
	}
	return "en", english
}

var languages = map[string]map[string]string{"en": english, "uk": ukrainian}

var english = map[string]string{
	"signInTitle":    "Sign in",
	"signUpTitle":    "Create an account",
	"asks":           "asks for access to your garage",
	"access":         "Access",
	"readAndWrite":   "See, change and delete your cars, records and account",
	"readOnlyAccess": "See your cars, records and profile",
	"publisher":      "App from",
	"notVerified":    "Not verified. The app chose this name itself",
	"returnsTo":      "Returns to",
	"onlyIfYouAsked": "Go on only if you have just asked this app to connect.",
	"onThisDevice": "That is a program on this device, and any program can use this name. " +
		"Go on only if you have just asked it to connect.",

	"email":             "Email",
	"password":          "Password",
	"name":              "First name",
	"lastName":          "Last name",
	"inviteCode":        "Invite code",
	"passwordRule":      "Use 8 to 15 characters, with a digit, a capital and a small Latin letter.",
	"nameRule":          "Write names in Latin letters.",
	"readOnly":          "Allow reading only",
	"signInAndAllow":    "Sign in and allow",
	"signUpAndAllow":    "Create account and allow",
	"deny":              "Cancel",
	"toSignUp":          "No account yet? Create one",
	"toSignIn":          "Have an account? Sign in",
	"askForAccount":     "No account yet? Ask whoever runs this server, such as your teacher.",
	"passwordStaysHere": "The app never sees your password.",
	"passwordIsKept":    "This server keeps it encrypted while the app is connected, to renew your QAuto session.",

	"signInToGarage":   "Sign in to your garage",
	"signIn":           "Sign in",
	"signUp":           "Create account",
	"staysSignedIn":    "This browser stays signed in. On a shared device, sign out when you finish.",
	"keptUntilSignOut": "Until then this server keeps your password encrypted, to renew your QAuto session.",
	"notOurForm":       "The form was sent from another site, so it was ignored.",

	"badEmail":        "Enter an address such as name@example.com.",
	"noPassword":      "Enter your password.",
	"passwordAgain":   "Type it again: this page does not keep it.",
	"wrongPassword":   "The email or the password is wrong.",
	"emailTaken":      "This email already has an account. Sign in instead.",
	"badName":         "Use 2 to 20 characters.",
	"badLatinName":    "Use 2 to 20 Latin letters, A to Z.",
	"noInviteCode":    "Enter the code from whoever runs this server.",
	"badInviteCode":   "This code is wrong. Ask whoever runs this server.",
	"signUpRefused":   "The account could not be created. Ask whoever runs this server.",
	"tooManyAttempts": "Too many attempts. Wait a minute and try again.",
	"unavailable":     "The garage does not answer. Try again in a moment.",

	"cannotConnect": "Cannot connect the app",
	"unknownApp": "The app, or the address that it wants you sent back to, could not be verified. " +
		"Remove this server from the app and add it again.",
	"badRequest": "The app sent a request that this server does not accept.",
	"otherSite":  "The form was sent from another site, so it was ignored. Start again from your app.",
	"goBackTo":   "Go back to",
}

var ukrainian = map[string]string{
	"signInTitle":    "Вхід",
	"signUpTitle":    "Реєстрація",
	"asks":           "просить доступ до вашого гаража",
	"access":         "Доступ",
	"readAndWrite":   "Перегляд, зміна й видалення ваших авто, записів і облікового запису",
	"readOnlyAccess": "Перегляд ваших авто, записів і профілю",
	"publisher":      "Видавець",
	"notVerified":    "Не перевірено. Цю назву вказав сам застосунок",
	"returnsTo":      "Повернення",
	"onlyIfYouAsked": "Продовжуйте, лише якщо ви щойно самі почали підключення в цьому застосунку.",
	"onThisDevice": "Це програма на цьому пристрої, а так назватися може будь-яка програма. " +
		"Продовжуйте, лише якщо ви щойно самі почали підключення.",

	"email":             "Електронна пошта",
	"password":          "Пароль",
	"name":              "Ім’я",
	"lastName":          "Прізвище",
	"inviteCode":        "Код запрошення",
	"passwordRule":      "Від 8 до 15 символів, серед них цифра, велика й мала латинські літери.",
	"nameRule":          "Ім’я та прізвище пишіть латинськими літерами.",
	"readOnly":          "Дозволити лише перегляд",
	"signInAndAllow":    "Увійти й дозволити",
	"signUpAndAllow":    "Зареєструватися й дозволити",
	"deny":              "Скасувати",
	"toSignUp":          "Немає облікового запису? Зареєструйтеся",
	"toSignIn":          "Маєте обліковий запис? Увійдіть",
	"askForAccount":     "Немає облікового запису? Зверніться до адміністратора сервера, наприклад до викладача.",
	"passwordStaysHere": "Застосунок не побачить вашого пароля.",
	"passwordIsKept": "Поки застосунок підключено, цей сервер зберігає пароль зашифрованим, " +
		"щоб поновлювати ваш сеанс у QAuto.",

	"signInToGarage":   "Увійдіть у свій гараж",
	"signIn":           "Увійти",
	"signUp":           "Зареєструватися",
	"staysSignedIn":    "Цей браузер запам’ятає вхід. На спільному пристрої вийдіть, коли закінчите.",
	"keptUntilSignOut": "Доти цей сервер зберігає ваш пароль зашифрованим, щоб поновлювати ваш сеанс у QAuto.",
	"notOurForm":       "Форму надіслано з іншого сайту, тому її відхилено.",

	"badEmail":        "Введіть адресу на зразок name@example.com.",
	"noPassword":      "Введіть пароль.",
	"passwordAgain":   "Введіть його ще раз: ця сторінка його не зберігає.",
	"wrongPassword":   "Неправильна пошта або пароль.",
	"emailTaken":      "Обліковий запис із цією поштою вже існує. Увійдіть у нього.",
	"badName":         "Потрібно від 2 до 20 символів.",
	"badLatinName":    "Потрібно від 2 до 20 латинських літер, від A до Z.",
	"noInviteCode":    "Введіть код від адміністратора сервера.",
	"badInviteCode":   "Неправильний код. Зверніться до адміністратора сервера.",
	"signUpRefused":   "Не вдалося створити обліковий запис. Зверніться до адміністратора сервера.",
	"tooManyAttempts": "Забагато спроб. Зачекайте хвилину й спробуйте знову.",
	"unavailable":     "Гараж не відповідає. Спробуйте трохи пізніше.",

	"cannotConnect": "Не вдалося підключити застосунок",
	"unknownApp": "Не вдалося перевірити застосунок або адресу, на яку він просить вас повернути. " +
		"Видаліть цей сервер із застосунку й додайте його знову.",
	"badRequest": "Застосунок надіслав запит, якого цей сервер не приймає.",
	"otherSite":  "Форму надіслано з іншого сайту, тому її відхилено. Почніть знову зі свого застосунку.",
	"goBackTo":   "Повернутися на",
}
