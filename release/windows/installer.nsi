; Installs for one user, with no administrator. The games are in $LOCALAPPDATA\kropki, which
; nothing here touches. `build` passes in the version and the paths.

Target amd64-unicode
Name Kropki
OutFile "${INSTALLER}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "Kropki ${VERSION}"

; The folder is fixed, and $INSTDIR is not used, because folders in it get deleted.
!define HOME "$LOCALAPPDATA\Programs\Kropki"
!define PROGRAM "${HOME}\kropki-desktop.exe"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Kropki.Record"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Kropki"

!include Integration.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(GamesStay)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!include words.nsh

!macro RemoveProgram
  ; Every process of ours loads this library, and Windows lets nobody write to one that is loaded.
  ${DoWhile} ${FileExists} "${HOME}\${PYTHON_DLL}"
    ClearErrors
    FileOpen $0 "${HOME}\${PYTHON_DLL}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(QuitFirst)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 1
      Quit
    ${EndIf}
  ${Loop}
  ; Only what we installed, since the command line may have written a person's files here.
  !include "${REMOVALS}"
  Delete "${HOME}\uninstall.exe"
  RMDir "${HOME}"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "${HOME}"
  File /r "${FOLDER}/*"
  WriteUninstaller "${HOME}\uninstall.exe"
  ; A browser that Kropki starts has this working folder too, and would keep ours from being deleted.
  SetOutPath $PROFILE
  CreateShortcut "$SMPROGRAMS\Kropki.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Kropki
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"${HOME}\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0

  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(Record)"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  WriteRegStr HKCU "${CLASSES}\.sgf\OpenWithProgids" "${FILE_TYPE}" ""
  ; Go programs use .sgf too. If one has it, Kropki is only offered under "Open with".
  ReadRegStr $0 HKCR ".sgf" ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\.sgf" "" "${FILE_TYPE}"
  ${EndIf}
  ${NotifyShell_AssocChanged}
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\Kropki.lnk"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegValue HKCU "${CLASSES}\.sgf\OpenWithProgids" "${FILE_TYPE}"
  ReadRegStr $0 HKCU "${CLASSES}\.sgf" ""
  ${If} $0 == "${FILE_TYPE}"
    DeleteRegValue HKCU "${CLASSES}\.sgf" ""
  ${EndIf}
  ${NotifyShell_AssocChanged}
SectionEnd
