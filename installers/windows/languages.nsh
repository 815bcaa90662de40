; The installer follows the language of Windows. The first here is for those that are not listed.
; The translations are model-written. NSIS warns of a missing one, and setup.py makes that an error.

!insertmacro MUI_LANGUAGE English
LangString WELCOME_TITLE ${LANG_ENGLISH} "Install Foreword"
LangString WELCOME ${LANG_ENGLISH} "Foreword is an editor that predicts your next word. Nothing that you \
type leaves this computer.$\n$\nIt is installed for you alone. If you have it already, it is replaced, and \
your words and settings are kept."
LangString READY_TITLE ${LANG_ENGLISH} "Foreword is ready"
LangString READY ${LANG_ENGLISH} "You will find it in the Start menu, and under “Open with” for text files."
LangString START ${LANG_ENGLISH} "&Start writing now"
LangString REMOVING ${LANG_ENGLISH} "Foreword will be removed. Your documents, learnt words and settings \
stay."
LangString STILL_OPEN ${LANG_ENGLISH} "Foreword is open, perhaps only as an icon by the clock. Quit it, and \
then choose Retry."
LangString OLD_WINDOWS ${LANG_ENGLISH} "Foreword needs Windows 10 or later."
LangString TEXT_DOCUMENT ${LANG_ENGLISH} "Text document"

!insertmacro MUI_LANGUAGE German
LangString WELCOME_TITLE ${LANG_GERMAN} "Foreword installieren"
LangString WELCOME ${LANG_GERMAN} "Foreword ist ein Editor, der das nächste Wort vorschlägt. Nichts \
Getipptes verlässt diesen Computer.$\n$\nEs wird nur für dieses Konto installiert. Eine ältere Version wird \
ersetzt. Wörter und Einstellungen bleiben erhalten."
LangString READY_TITLE ${LANG_GERMAN} "Foreword ist bereit"
LangString READY ${LANG_GERMAN} "Es steht im Startmenü und bei Textdateien unter „Öffnen mit“."
LangString START ${LANG_GERMAN} "&Jetzt schreiben"
LangString REMOVING ${LANG_GERMAN} "Foreword wird entfernt. Dokumente, gelernte Wörter und Einstellungen \
bleiben."
LangString STILL_OPEN ${LANG_GERMAN} "Foreword läuft noch, vielleicht nur als Symbol bei der Uhr. Bitte \
beenden und dann „Wiederholen“ wählen."
LangString OLD_WINDOWS ${LANG_GERMAN} "Foreword braucht Windows 10 oder neuer."
LangString TEXT_DOCUMENT ${LANG_GERMAN} "Textdokument"

!insertmacro MUI_LANGUAGE French
LangString WELCOME_TITLE ${LANG_FRENCH} "Installer Foreword"
LangString WELCOME ${LANG_FRENCH} "Foreword est un éditeur qui devine votre prochain mot. Rien de ce que \
vous tapez ne quitte cet ordinateur.$\n$\nIl est installé pour vous seulement. Si vous l’avez déjà, il est \
remplacé, et vos mots et réglages sont gardés."
LangString READY_TITLE ${LANG_FRENCH} "Foreword est prêt"
LangString READY ${LANG_FRENCH} "Vous le trouverez dans le menu Démarrer, et sous « Ouvrir avec » pour les \
fichiers texte."
LangString START ${LANG_FRENCH} "Commencer à é&crire"
LangString REMOVING ${LANG_FRENCH} "Foreword va être retiré. Vos documents, mots appris et réglages \
restent."
LangString STILL_OPEN ${LANG_FRENCH} "Foreword est ouvert, peut-être seulement en icône près de l’horloge. \
Quittez-le, puis réessayez."
LangString OLD_WINDOWS ${LANG_FRENCH} "Foreword a besoin de Windows 10 ou plus récent."
LangString TEXT_DOCUMENT ${LANG_FRENCH} "Document texte"

!insertmacro MUI_LANGUAGE Spanish
LangString WELCOME_TITLE ${LANG_SPANISH} "Instalar Foreword"
LangString WELCOME ${LANG_SPANISH} "Foreword es un editor que predice la siguiente palabra. Nada de lo \
escrito sale de este equipo.$\n$\nSe instala solo para esta cuenta. Si ya está instalado, se reemplaza, y \
las palabras y los ajustes se conservan."
LangString READY_TITLE ${LANG_SPANISH} "Foreword está listo"
LangString READY ${LANG_SPANISH} "Está en el menú Inicio y, para los archivos de texto, en «Abrir con»."
LangString START ${LANG_SPANISH} "&Empezar a escribir"
LangString REMOVING ${LANG_SPANISH} "Se quitará Foreword. Los documentos, las palabras aprendidas y los \
ajustes se conservan."
LangString STILL_OPEN ${LANG_SPANISH} "Foreword está abierto, quizá solo como icono junto al reloj. Hay que \
cerrarlo y elegir Reintentar."
LangString OLD_WINDOWS ${LANG_SPANISH} "Foreword necesita Windows 10 o posterior."
LangString TEXT_DOCUMENT ${LANG_SPANISH} "Documento de texto"

!insertmacro MUI_LANGUAGE Finnish
LangString WELCOME_TITLE ${LANG_FINNISH} "Asenna Foreword"
LangString WELCOME ${LANG_FINNISH} "Foreword on editori, joka ennakoi seuraavan sanasi. Mikään kirjoittamasi \
ei lähde tältä koneelta.$\n$\nSe asennetaan vain sinulle. Jos se on jo asennettu, se korvataan, ja sanasi ja \
asetuksesi säilyvät."
LangString READY_TITLE ${LANG_FINNISH} "Foreword on valmis"
LangString READY ${LANG_FINNISH} "Löydät sen Käynnistä-valikosta ja tekstitiedostojen kohdasta ”Avaa \
sovelluksessa”."
LangString START ${LANG_FINNISH} "&Ala kirjoittaa nyt"
LangString REMOVING ${LANG_FINNISH} "Foreword poistetaan. Asiakirjasi, opitut sanat ja asetukset säilyvät."
LangString STILL_OPEN ${LANG_FINNISH} "Foreword on auki, ehkä vain kuvakkeena kellon vieressä. Lopeta se ja \
valitse Yritä uudelleen."
LangString OLD_WINDOWS ${LANG_FINNISH} "Foreword tarvitsee Windows 10:n tai uudemman."
LangString TEXT_DOCUMENT ${LANG_FINNISH} "Tekstiasiakirja"

!insertmacro MUI_LANGUAGE Russian
LangString WELCOME_TITLE ${LANG_RUSSIAN} "Установка Foreword"
LangString WELCOME ${LANG_RUSSIAN} "Foreword — редактор, который подсказывает следующее слово. Всё, что вы \
пишете, остаётся на этом компьютере.$\n$\nОн ставится только для вас. Прежняя версия будет заменена, а ваши \
слова и настройки останутся."
LangString READY_TITLE ${LANG_RUSSIAN} "Foreword готов"
LangString READY ${LANG_RUSSIAN} "Он есть в меню «Пуск», а для текстовых файлов — в пункте «Открыть с \
помощью»."
LangString START ${LANG_RUSSIAN} "&Начать писать"
LangString REMOVING ${LANG_RUSSIAN} "Foreword будет удалён. Ваши документы, выученные слова и настройки \
останутся."
LangString STILL_OPEN ${LANG_RUSSIAN} "Foreword открыт, возможно только как значок у часов. Закройте его и \
повторите."
LangString OLD_WINDOWS ${LANG_RUSSIAN} "Для Foreword нужна Windows 10 или новее."
LangString TEXT_DOCUMENT ${LANG_RUSSIAN} "Текстовый документ"
