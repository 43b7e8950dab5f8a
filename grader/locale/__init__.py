"""Each language's catalogue, and its date formats where Django's will not do."""

TEACHER_LANGUAGES = ("en", "de", "es", "fr")
STUDENT_ONLY_LANGUAGES = ("it", "nl", "pt")
