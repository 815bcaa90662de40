"""The Speech page of the settings, where a voice is chosen and tried."""

from PySide6.QtWidgets import QComboBox, QPushButton

from editor.assist.access import options
from editor.assist.access.modes import Access
from editor.assist.access.phrases.bank import sample_sentence
from editor.assist.access.speech.speaker import Speaker, speak
from editor.settings.form import Form
from predictor.translation import tr


class VoiceBox(QComboBox):
    """The voices for the document's language. Choosing one lets the writer hear it."""

    def __init__(self, access: Access) -> None:
        super().__init__(minimumContentsLength=16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._access, self._settings = access, access.host.settings
        self._code = access.host.target.language.code
        self.addItem(tr("The usual voice"), "")
        self.activated.connect(self._choose)
        self._settings.changed.connect(self._setting_changed)
        self._setting_changed(options.SPEECH)

    def try_voice(self) -> None:
        speak(self._access, sample_sentence(self._code))

    def _setting_changed(self, setting: object) -> None:
        speaker = self._access.running.get(Speaker)
        if setting is options.SPEECH and isinstance(speaker, Speaker):
            speaker.voice.listed.connect(self._show_voices)
            speaker.voice.list_voices(self._code)

    def _show_voices(self, code: str, voices: dict[str, str]) -> None:
        if code == self._code and self.count() == 1:
            for name, title in voices.items():
                self.addItem(title, name)
            self.setCurrentIndex(max(0, self.findData(self._settings[options.VOICES].get(code, ""))))

    def _choose(self) -> None:
        self._settings[options.VOICES] = self._settings[options.VOICES] | {self._code: self.currentData()}
        self.try_voice()


def fill_speech(access: Access, form: Form) -> None:
    speech = form.switch(tr("Turn on &speech"), options.SPEECH)
    voices = VoiceBox(access)
    form.add_row(tr("&Voice for {language}", language=access.host.target.language.name), voices)
    rate = form.choice(tr("S&peed"), options.SPEECH_RATE, options.RATE_NAMES)
    trial = QPushButton(tr("&Try the Voice"), autoDefault=False)
    trial.clicked.connect(voices.try_voice)
    form.rows.addRow("", trial)
    for control in (
        voices,
        rate,
        form.choice(tr("&Echo as I write"), options.ECHO, options.ECHO_NAMES),
        form.switch(
            tr("Speak &chips"),
            options.SPEAK_CHIPS,
            tr("Speaks the chip under the pointer or the focus, and each step of a scan."),
        ),
        form.switch(
            tr("&Hear a chip first"),
            options.HEAR_FIRST,
            tr("A chip's key speaks it, and takes it when pressed again."),
        ),
    ):
        control.setEnabled(speech.isChecked())
        speech.toggled.connect(control.setEnabled)
