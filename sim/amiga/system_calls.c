#include "amiga/system_calls.h"

const KnownLibrary known_libraries[] = {
    [EXEC] =
        {"exec.library",
         "Supervisor ExitIntr Schedule Reschedule Switch Dispatch Exception InitCode InitStruct "
         "MakeLibrary MakeFunctions FindResident InitResident Alert Debug Disable Enable Forbid "
         "Permit SetSR SuperState UserState SetIntVector AddIntServer RemIntServer Cause "
         "Allocate Deallocate AllocMem AllocAbs FreeMem AvailMem AllocEntry FreeEntry Insert "
         "AddHead AddTail Remove RemHead RemTail Enqueue FindName AddTask RemTask FindTask "
         "SetTaskPri SetSignal SetExcept Wait Signal AllocSignal FreeSignal AllocTrap FreeTrap "
         "AddPort RemPort PutMsg GetMsg ReplyMsg WaitPort FindPort AddLibrary RemLibrary "
         "OldOpenLibrary CloseLibrary SetFunction SumLibrary AddDevice RemDevice OpenDevice "
         "CloseDevice DoIO SendIO CheckIO WaitIO AbortIO AddResource RemResource OpenResource "
         "RawIOInit RawMayGetChar RawPutChar RawDoFmt GetCC TypeOfMem Procure Vacate "
         "OpenLibrary InitSemaphore ObtainSemaphore ReleaseSemaphore AttemptSemaphore "
         "ObtainSemaphoreList ReleaseSemaphoreList FindSemaphore AddSemaphore RemSemaphore "
         "SumKickData AddMemList CopyMem CopyMemQuick CacheClearU CacheClearE CacheControl "
         "CreateIORequest DeleteIORequest CreateMsgPort DeleteMsgPort ObtainSemaphoreShared "
         "AllocVec FreeVec "},
    [GRAPHICS] =
        {"graphics.library",
         "BltBitMap BltTemplate ClearEOL ClearScreen TextLength Text SetFont OpenFont CloseFont "
         "AskSoftStyle SetSoftStyle AddBob AddVSprite DoCollision DrawGList InitGels InitMasks "
         "RemIBob RemVSprite SetCollision SortGList AddAnimOb Animate GetGBuffers InitGMasks "
         "DrawEllipse AreaEllipse LoadRGB4 InitRastPort InitVPort MrgCop MakeVPort LoadView "
         "WaitBlit SetRast Move Draw AreaMove AreaDraw AreaEnd WaitTOF QBlit InitArea SetRGB4 "
         "QBSBlit BltClear RectFill BltPattern ReadPixel WritePixel Flood PolyDraw SetAPen "
         "SetBPen SetDrMd InitView CBump CMove CWait VBeamPos InitBitMap ScrollRaster WaitBOVP "
         "GetSprite FreeSprite ChangeSprite MoveSprite LockLayerRom UnlockLayerRom SyncSBitMap "
         "CopySBitMap OwnBlitter DisownBlitter InitTmpRas AskFont AddFont RemFont AllocRaster "
         "FreeRaster AndRectRegion OrRectRegion NewRegion ClearRectRegion ClearRegion "
         "DisposeRegion FreeVPortCopLists FreeCopList ClipBlit XorRectRegion FreeCprList "
         "GetColorMap FreeColorMap GetRGB4 ScrollVPort UCopperListInit FreeGBuffers "
         "BltBitMapRastPort OrRegionRegion XorRegionRegion AndRegionRegion SetRGB4CM "
         "BltMaskBitMapRastPort "},
    [DOS] =
        {"dos.library",
         "Open Close Read Write Input Output Seek DeleteFile Rename Lock UnLock DupLock Examine "
         "ExNext Info CreateDir CurrentDir IoErr CreateProc Exit LoadSeg UnLoadSeg - - "
         "DeviceProc SetComment SetProtection DateStamp Delay WaitForChar ParentDir "
         "IsInteractive Execute "},
    [INTUITION] =
        {"intuition.library",
         "OpenIntuition Intuition AddGadget ClearDMRequest ClearMenuStrip ClearPointer "
         "CloseScreen CloseWindow CloseWorkBench CurrentTime DisplayAlert DisplayBeep "
         "DoubleClick DrawBorder DrawImage EndRequest GetDefPrefs GetPrefs InitRequester "
         "ItemAddress ModifyIDCMP ModifyProp MoveScreen MoveWindow OffGadget OffMenu OnGadget "
         "OnMenu OpenScreen OpenWindow OpenWorkBench PrintIText RefreshGadgets RemoveGadget "
         "ReportMouse Request ScreenToBack ScreenToFront SetDMRequest SetMenuStrip SetPointer "
         "SetWindowTitles ShowTitle SizeWindow ViewAddress ViewPortAddress WindowToBack "
         "WindowToFront WindowLimits SetPrefs IntuiTextLength WBenchToBack WBenchToFront "
         "AutoRequest BeginRefresh BuildSysRequest EndRefresh FreeSysRequest MakeScreen "
         "RemakeDisplay RethinkDisplay "},
};
