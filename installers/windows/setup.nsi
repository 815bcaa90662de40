; Installs for one user, with no administrator rights. setup.py gives the defines.
; The writer's words, settings and recovery copies are in $LOCALAPPDATA\Foreword, which is never touched.

Target ${TARGET}
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define CLASSES "Software\Classes"
!define WINDOWS "Software\Microsoft\Windows\CurrentVersion"
!define LISTING "${WINDOWS}\Uninstall\Foreword"
!define DOCUMENT "Foreword.Text"
!define EDITOR "$INSTDIR\foreword.exe"

Name "Foreword"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Foreword"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"
BrandingText "Foreword ${VERSION}"
AllowSkipFiles off

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "Foreword"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "Foreword Setup"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "${COPYRIGHT}"

; There is nothing to choose: every click costs some of our users effort.
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PANEL}"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight
!define MUI_WELCOMEPAGE_TITLE "$(WELCOME_TITLE)"
!define MUI_WELCOMEPAGE_TEXT "$(WELCOME)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(READY_TITLE)"
!define MUI_FINISHPAGE_TEXT "$(READY)"
!define MUI_FINISHPAGE_RUN "${EDITOR}"
!define MUI_FINISHPAGE_RUN_TEXT "$(START)"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(REMOVING)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!include languages.nsh

!macro EachProgram ACTION
  !insertmacro ${ACTION} foreword.exe
  !insertmacro ${ACTION} lmbuild.exe
  !insertmacro ${ACTION} foreword-predict.exe
!macroend

!macro EachTextType ACTION
  !insertmacro ${ACTION} .txt
  !insertmacro ${ACTION} .text
  !insertmacro ${ACTION} .md
  !insertmacro ${ACTION} .docx
!macroend

; A running program cannot be opened for writing. It is never closed for the writer, who may have unsaved text.
!macro WaitFor PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(STILL_OPEN)" /SD IDCANCEL IDRETRY +3
    SetErrorLevel 2
    Quit
  ${Loop}
!macroend

!macro Remove PROGRAM
  Delete "$INSTDIR\${PROGRAM}"
!macroend

; Only what setup put there, in case the folder holds anything else.
!macro RemoveProgram
  !insertmacro EachProgram WaitFor
  ${If} ${FileExists} "${EDITOR}"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  !insertmacro EachProgram Remove
!macroend

; Foreword is offered for these files, and the user's default is left alone.
!macro Offer TYPE
  WriteRegStr HKCU "${CLASSES}\${TYPE}\OpenWithProgids" "${DOCUMENT}" ""
  WriteRegStr HKCU "${CLASSES}\Applications\foreword.exe\SupportedTypes" "${TYPE}" ""
!macroend

!macro Withdraw TYPE
  DeleteRegValue HKCU "${CLASSES}\${TYPE}\OpenWithProgids" "${DOCUMENT}"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(OLD_WINDOWS)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r /x weights.bin "${FROZEN}\*"
  !ifdef NEURAL
    ; The weights hardly shrink, and would double the time to install.
    SetCompress off
    SetOutPath "$INSTDIR\_internal\resources\neural\${NEURAL}"
    File "${FROZEN}\_internal\resources\neural\${NEURAL}\weights.bin"
    SetCompress auto
  !endif
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The shortcut starts here, so that no document is saved among the program's files.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Foreword.lnk" "${EDITOR}"

  WriteRegStr HKCU "${CLASSES}\${DOCUMENT}" "" "$(TEXT_DOCUMENT)"
  WriteRegStr HKCU "${CLASSES}\${DOCUMENT}\DefaultIcon" "" "${EDITOR},0"
  WriteRegStr HKCU "${CLASSES}\${DOCUMENT}\shell\open\command" "" '"${EDITOR}" "%1"'
  WriteRegStr HKCU "${CLASSES}\Applications\foreword.exe\shell\open\command" "" '"${EDITOR}" "%1"'
  WriteRegStr HKCU "${WINDOWS}\App Paths\foreword.exe" "" "${EDITOR}"
  !insertmacro EachTextType Offer
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTING}" "DisplayName" "Foreword"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${EDITOR}"
  WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\LICENCES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Foreword.lnk"

  !insertmacro EachTextType Withdraw
  DeleteRegKey HKCU "${CLASSES}\${DOCUMENT}"
  DeleteRegKey HKCU "${CLASSES}\Applications\foreword.exe"
  DeleteRegKey HKCU "${WINDOWS}\App Paths\foreword.exe"
  DeleteRegValue HKCU "${WINDOWS}\Run" "Foreword"
  DeleteRegValue HKCU "${WINDOWS}\Explorer\StartupApproved\Run" "Foreword"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro TellExplorer
SectionEnd
