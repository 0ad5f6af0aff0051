#include "win/camera.h"

#include "win/desktop.h"

#include <d3d11.h>
#include <dxgi1_2.h>
#include <stdlib.h>

_Static_assert(sizeof(RvRect) == sizeof(RECT), "DXGI fills them in");
_Static_assert(sizeof(RvMovedRect) == sizeof(DXGI_OUTDUPL_MOVE_RECT), "DXGI fills them in");

enum { MOST_RECTS = 512 }; /* with more, the whole surface is read */

struct RvDuplication {
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    IDXGIOutputDuplication *output;
    ID3D11Texture2D *readable;
    int quarter_turns;
    bool is_mapped;
    RvMovedRect moved[MOST_RECTS];
    RvRect dirty[MOST_RECTS];
};

static bool copy_by_gdi(RvPicture *picture, RvWireBox part)
{
    BITMAPINFO format = { { sizeof format.bmiHeader, part.width, -part.height, 1, 32, BI_RGB } };
    RvPicture piece = { part };
    HDC screen = GetDC(NULL), memory = CreateCompatibleDC(screen);
    HBITMAP bitmap =
        CreateDIBSection(screen, &format, DIB_RGB_COLORS, (void **)&piece.pixels, NULL, 0);
    /* No CAPTUREBLT: it makes the pointer flicker, and Windows 8 on has no need of it. */
    bool is_copied = bitmap && SelectObject(memory, bitmap) &&
                     BitBlt(memory, 0, 0, part.width, part.height, screen, part.x, part.y, SRCCOPY);
    GdiFlush();
    if (is_copied)
        rv_picture_paste(picture, &piece);
    DeleteDC(memory);
    DeleteObject(bitmap);
    ReleaseDC(NULL, screen);
    return is_copied;
}

static void drop(void *object)
{
    if (object)
        IUnknown_Release((IUnknown *)object);
}

static RvDxgi judge(HRESULT result)
{
    return SUCCEEDED(result)                   ? RV_DXGI_OK
           : result == DXGI_ERROR_WAIT_TIMEOUT ? RV_DXGI_TIMEOUT
           : result == DXGI_ERROR_ACCESS_LOST  ? RV_DXGI_ACCESS_LOST
           : result == E_NOTIMPL               ? RV_DXGI_ABSENT
                                               : RV_DXGI_FAILED;
}

static void close_duplication(RvDuplication *duplication)
{
    drop(duplication->readable);
    drop(duplication->output);
    drop(duplication->context);
    drop(duplication->device);
    free(duplication);
}

static HRESULT duplicate(RvDuplication *duplication, IDXGIAdapter *adapter, IDXGIOutput *output)
{
    IDXGIOutput1 *newer = NULL;
    HRESULT result = IDXGIOutput_QueryInterface(output, &IID_IDXGIOutput1, (void **)&newer);
    if (SUCCEEDED(result))
        result =
            D3D11CreateDevice(adapter, D3D_DRIVER_TYPE_UNKNOWN, NULL, 0, NULL, 0, D3D11_SDK_VERSION,
                              &duplication->device, NULL, &duplication->context);
    if (SUCCEEDED(result))
        result = IDXGIOutput1_DuplicateOutput(newer, (IUnknown *)duplication->device,
                                              &duplication->output);
    drop(newer);
    if (FAILED(result))
        return result;
    DXGI_OUTDUPL_DESC about;
    IDXGIOutputDuplication_GetDesc(duplication->output, &about);
    duplication->quarter_turns = rv_max(0, (int)about.Rotation - DXGI_MODE_ROTATION_IDENTITY);
    return result;
}

static HRESULT search_adapter(RvDuplication *duplication, IDXGIAdapter *adapter, RECT monitor)
{
    HRESULT result = DXGI_ERROR_NOT_FOUND;
    IDXGIOutput *output = NULL;
    for (UINT i = 0;
         result == DXGI_ERROR_NOT_FOUND && IDXGIAdapter_EnumOutputs(adapter, i, &output) == S_OK;
         i++) {
        DXGI_OUTPUT_DESC about;
        if (SUCCEEDED(IDXGIOutput_GetDesc(output, &about)) &&
            EqualRect(&about.DesktopCoordinates, &monitor))
            result = duplicate(duplication, adapter, output);
        drop(output);
    }
    return result;
}

static RvDxgi open_duplication(RvWireBox monitor, RvDuplication **opened)
{
    RvDuplication *duplication = calloc(1, sizeof *duplication);
    if (!duplication)
        return RV_DXGI_FAILED;
    IDXGIFactory1 *factory = NULL;
    IDXGIAdapter *adapter = NULL;
    HRESULT result = CreateDXGIFactory1(&IID_IDXGIFactory1, (void **)&factory);
    result = SUCCEEDED(result) ? DXGI_ERROR_NOT_FOUND : result;
    for (UINT i = 0; factory && result == DXGI_ERROR_NOT_FOUND &&
                     IDXGIFactory1_EnumAdapters(factory, i, &adapter) == S_OK;
         i++) {
        result = search_adapter(duplication, adapter, rv_rect_of(monitor));
        drop(adapter);
    }
    drop(factory);
    if (SUCCEEDED(result))
        *opened = duplication;
    else
        close_duplication(duplication);
    return judge(result);
}

static HRESULT map(RvDuplication *duplication, ID3D11Texture2D *texture, RvSurface *surface)
{
    D3D11_TEXTURE2D_DESC about;
    ID3D11Texture2D_GetDesc(texture, &about);
    about.Usage = D3D11_USAGE_STAGING;
    about.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    about.BindFlags = about.MiscFlags = 0;
    if (about.Format != DXGI_FORMAT_B8G8R8A8_UNORM ||
        (!duplication->readable && FAILED(ID3D11Device_CreateTexture2D(
                                       duplication->device, &about, NULL, &duplication->readable))))
        return E_FAIL;
    ID3D11Resource *readable = (ID3D11Resource *)duplication->readable;
    ID3D11DeviceContext_CopyResource(duplication->context, readable, (ID3D11Resource *)texture);
    ID3D11Texture2D_GetDesc(duplication->readable, &about);
    D3D11_MAPPED_SUBRESOURCE mapped = { 0 };
    HRESULT result =
        ID3D11DeviceContext_Map(duplication->context, readable, 0, D3D11_MAP_READ, 0, &mapped);
    duplication->is_mapped = SUCCEEDED(result);
    *surface = (RvSurface){ mapped.pData,
                            (int)about.Width,
                            (int)about.Height,
                            (int)(mapped.RowPitch / sizeof *surface->pixels),
                            duplication->quarter_turns,
                            duplication->moved,
                            duplication->dirty };
    return result;
}

static void list_changes(RvDuplication *duplication, RvSurface *surface)
{
    UINT moved_size = 0, dirty_size = 0;
    if (FAILED(IDXGIOutputDuplication_GetFrameMoveRects(
            duplication->output, sizeof duplication->moved,
            (DXGI_OUTDUPL_MOVE_RECT *)duplication->moved, &moved_size)) ||
        FAILED(IDXGIOutputDuplication_GetFrameDirtyRects(duplication->output,
                                                         sizeof duplication->dirty,
                                                         (RECT *)duplication->dirty, &dirty_size)))
        return;
    surface->moved_count = (int)(moved_size / sizeof *duplication->moved);
    surface->dirty_count = (int)(dirty_size / sizeof *duplication->dirty);
}

static void release_frame(RvDuplication *duplication)
{
    if (duplication->is_mapped)
        ID3D11DeviceContext_Unmap(duplication->context, (ID3D11Resource *)duplication->readable, 0);
    duplication->is_mapped = false;
    IDXGIOutputDuplication_ReleaseFrame(duplication->output);
}

static RvDxgi acquire_frame(RvDuplication *duplication, RvSurface *surface)
{
    DXGI_OUTDUPL_FRAME_INFO about;
    IDXGIResource *frame = NULL;
    HRESULT result =
        IDXGIOutputDuplication_AcquireNextFrame(duplication->output, 0, &about, &frame);
    if (FAILED(result))
        return judge(result);
    if (about.LastPresentTime.QuadPart != 0) {
        ID3D11Texture2D *texture = NULL;
        result = IDXGIResource_QueryInterface(frame, &IID_ID3D11Texture2D, (void **)&texture);
        if (SUCCEEDED(result))
            result = map(duplication, texture, surface);
        list_changes(duplication, surface);
        drop(texture);
    }
    drop(frame);
    if (SUCCEEDED(result))
        return RV_DXGI_OK;
    release_frame(duplication);
    return RV_DXGI_FAILED;
}

const RvCamera rv_camera = {
    .list = rv_desktop_list_monitors,
    .copy = copy_by_gdi,
    .open = open_duplication,
    .acquire = acquire_frame,
    .release = release_frame,
    .close = close_duplication,
};
