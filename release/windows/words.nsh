; The installer's own words. It follows the language of Windows, or else takes the first.

!insertmacro MUI_LANGUAGE English
LangString Welcome ${LANG_ENGLISH} "Kropki is the game of Dots. It will be installed for you alone, and added to the Start menu."
LangString GamesStay ${LANG_ENGLISH} "Kropki will be removed from this computer. Your games will stay."
LangString QuitFirst ${LANG_ENGLISH} "Kropki is running. Quit it, and try again."
LangString TooOld ${LANG_ENGLISH} "Kropki needs Windows 10 or newer."
LangString Record ${LANG_ENGLISH} "Game record"

!insertmacro MUI_LANGUAGE Polish
LangString Welcome ${LANG_POLISH} "Program Kropki to gra w kropki. Zostanie zainstalowany tylko dla Ciebie i dodany do menu Start."
LangString GamesStay ${LANG_POLISH} "Program Kropki zostanie usunięty z tego komputera. Twoje partie pozostaną."
LangString QuitFirst ${LANG_POLISH} "Program Kropki działa. Zakończ go i spróbuj ponownie."
LangString TooOld ${LANG_POLISH} "Program Kropki wymaga systemu Windows 10 lub nowszego."
LangString Record ${LANG_POLISH} "Zapis partii"

!insertmacro MUI_LANGUAGE Russian
LangString Welcome ${LANG_RUSSIAN} "Kropki — это игра «Точки». Программа будет установлена только для вас и появится в меню «Пуск»."
LangString GamesStay ${LANG_RUSSIAN} "Программа Kropki будет удалена с этого компьютера. Ваши партии сохранятся."
LangString QuitFirst ${LANG_RUSSIAN} "Программа Kropki запущена. Выйдите из неё и повторите попытку."
LangString TooOld ${LANG_RUSSIAN} "Для Kropki нужна Windows 10 или новее."
LangString Record ${LANG_RUSSIAN} "Запись партии"

!insertmacro MUI_LANGUAGE Czech
LangString Welcome ${LANG_CZECH} "Program Kropki je hra Tečky. Nainstaluje se jen pro vás a přidá se do nabídky Start."
LangString GamesStay ${LANG_CZECH} "Program Kropki bude z tohoto počítače odebrán. Vaše partie zůstanou."
LangString QuitFirst ${LANG_CZECH} "Program Kropki běží. Ukončete ho a zkuste to znovu."
LangString TooOld ${LANG_CZECH} "Program Kropki potřebuje Windows 10 nebo novější."
LangString Record ${LANG_CZECH} "Záznam partie"
