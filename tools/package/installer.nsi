; Installs for one user, with no administrator. tools/windows gives VERSION, OUTPUT and PACKAGE,
; which holds the folder Beatfall and uninstall.nsh, the list of its files.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Beatfall"
BrandingText "Beatfall ${VERSION}"
OutFile "${OUTPUT}"

!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Beatfall"
InstallDir "$LOCALAPPDATA\Programs\Beatfall"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON beatfall.ico
!define MUI_UNICON beatfall.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\beatfall.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP $(SCORES_STAY)
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Japanese

LangString SCORES_STAY ${LANG_ENGLISH} \
    "Beatfall will be removed. Your scores, settings and songs stay where they are."
LangString SCORES_STAY ${LANG_JAPANESE} "Beatfallを削除します。スコア、設定、曲はそのまま残ります。"
LangString IS_RUNNING ${LANG_ENGLISH} "Beatfall is running. Close it first."
LangString IS_RUNNING ${LANG_JAPANESE} "Beatfallが起動しています。先に終了してください。"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Beatfall"
VIAddVersionKey FileDescription "Beatfall installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Beatfall authors"

; A running program cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION $(IS_RUNNING) /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

!macro AddKind KIND TITLE COMMAND
    WriteRegStr HKCU "${CLASSES}\${KIND}" "" "${TITLE}"
    WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\beatfall.exe,0"
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" \
        '"$INSTDIR\beatfall.exe" ${COMMAND} "%1"'
!macroend

; An ending that an editor or another player has stays theirs, and gains only an "Open with".
!macro Associate ENDING KIND
    WriteRegStr HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "${KIND}" ""
    ReadRegStr $0 HKCR "${ENDING}" ""
    ReadRegStr $1 HKCU "${CLASSES}\${ENDING}" ""
    ${If} "$0$1" == ""
        WriteRegStr HKCU "${CLASSES}\${ENDING}" "" "${KIND}"
    ${EndIf}
!macroend

!macro Dissociate ENDING KIND
    DeleteRegValue HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "${KIND}"
    ReadRegStr $0 HKCU "${CLASSES}\${ENDING}" ""
    ${If} $0 == "${KIND}"
        DeleteRegValue HKCU "${CLASSES}\${ENDING}" ""
    ${EndIf}
    DeleteRegKey /ifempty HKCU "${CLASSES}\${ENDING}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${ENDING}"
!macroend

!macro EachEnding ACTION
    !insertmacro ${ACTION} .bms Beatfall.Chart
    !insertmacro ${ACTION} .bme Beatfall.Chart
    !insertmacro ${ACTION} .bml Beatfall.Chart
    !insertmacro ${ACTION} .pms Beatfall.Chart
    !insertmacro ${ACTION} .bmson Beatfall.Chart
    !insertmacro ${ACTION} .stage Beatfall.Stage
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
!macroend

Section
    !insertmacro WaitUntilClosed beatfall.exe
    !insertmacro WaitUntilClosed beatfall-cli.exe
    ; Only an earlier release knows which files were its own.
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    ${AndIf} ${FileExists} "$INSTDIR\beatfall.exe"
        ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${PACKAGE}/Beatfall/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Beatfall.lnk" "$INSTDIR\beatfall.exe"

    !insertmacro AddKind Beatfall.Chart "BMS chart" play
    !insertmacro AddKind Beatfall.Stage "Beatfall shmup stage" shmup
    !insertmacro EachEnding Associate

    WriteRegStr HKCU "${ENTRY}" DisplayName "Beatfall"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\beatfall.exe"
    WriteRegStr HKCU "${ENTRY}" Publisher "The Beatfall authors"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed beatfall.exe
    !insertmacro WaitUntilClosed beatfall-cli.exe
    !include "${PACKAGE}/uninstall.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Beatfall.lnk"
    DeleteRegKey HKCU "${CLASSES}\Beatfall.Chart"
    DeleteRegKey HKCU "${CLASSES}\Beatfall.Stage"
    !insertmacro EachEnding Dissociate
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
