// The layout of the window.
#include "panels/workspace.h"

#include "panels/icons.h"
#include "panels/inspector.h"
#include "panels/layers_panel.h"
#include "panels/matrix_panel.h"
#include "panels/probe_panel.h"
#include "panels/problems_panel.h"

namespace sieve::testbed {
namespace {

constexpr auto noticeLifetime = std::chrono::seconds(5);

} // namespace

Workspace::Workspace(Document document, const Settings& settings, bool paused,
                     const std::function<void()>& wake)
    : context_(std::move(document), settings, paused, wake), files_(context_),
      dialogs_(context_, files_) {}

std::string Workspace::title() const {
    const Document& document = context_.bench.document();
    return (document.hasUnsavedWork() ? "• " : "") + document.source() + " – Sieve2D";
}

bool Workspace::doChores() {
    files_.poll();
    const auto& notice = context_.notice;
    if (notice && notice->kind == Notice::Kind::Brief &&
        Notice::Clock::now() - notice->since > noticeLifetime) {
        context_.later([this] { context_.notice.reset(); });
    }
    return context_.runQueued();
}

void Workspace::draw() {
    context_.refresh();
    files_.update();
    profilePanel_.observe(*context_.frame);
    missPanel_.observe(context_);
    followToolAndSelection();
    const std::vector<Menu> menus = menusOf(context_, toolbox_, files_, lessonPanel_);
    // In the middle of a drag, no key may take away what is being dragged.
    const bool isBlocked =
        ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) ||
        (ImGui::IsMouseDown(0) && (context_.key.control || context_.key.code == SDLK_DELETE ||
                                   context_.key.code == SDLK_BACKSPACE));
    const bool listening = !wasTyping_ && !isBlocked;
    if (!sceneKeys_.update(context_, listening) && listening) {
        runShortcut(context_, menus);
    }

    Bounds box{{}, ui::vec(ImGui::GetIO().DisplaySize)};
    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize(ui::im(box.upper));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2());
    ImGui::Begin("workspace", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();

    topBar_.draw(context_, menus, profilePanel_.stepMilliseconds(),
                 ui::cutTop(box, TopBar::height));
    if (!context_.panelsHidden) {
        Settings& settings = context_.settings;
        if (const auto room = takePane(box, Side::Right, settings.right)) {
            drawRightPane(*room);
        }
        if (const auto room = takePane(box, Side::Bottom, settings.bottom)) {
            drawBottomPane(*room);
        }
        if (const auto room = takePane(box, Side::Left, settings.left)) {
            drawLeftPane(*room);
        }
    }
    dialogs_.draw(menus);
    lessonPanel_.draw(box);
    sceneView_.draw(context_, toolbox_, box, !lessonPanel_.isTeaching());
    lessonPanel_.drawHighlight();
    ImGui::End();

    wasTyping_ = ui::isTyping();
    if (wasTyping_) {
        ui::services().map.add("typing", {}, {});
    }
    context_.requestFrames(missPanel_.pauseOn());
}

void Workspace::followToolAndSelection() {
    // What a gesture holds on to means nothing in another scene.
    if (const ScenePtr opened = context_.bench.document().original();
        std::exchange(opened_, opened) != opened) {
        toolbox_.tool().cancel(context_);
        filterPanel_.forgetScene();
    }
    const ToolKind tool = toolbox_.kind();
    if (std::exchange(lastTool_, tool) != tool &&
        (tool == ToolKind::Probe || context_.rightTab == RightTab::Probe)) {
        context_.rightTab = tool == ToolKind::Probe ? RightTab::Probe : RightTab::Filter;
    }
    const bool hasJoint = context_.selection.joint().has_value();
    if (!std::exchange(hadJoint_, hasJoint) && hasJoint) {
        context_.rightTab = RightTab::Inspector;
    }
}

void Workspace::drawLeftPane(PaneRoom room) {
    ui::tabs(room.header, {{"Matrix"}, {"Layers"}}, leftTab_);
    const bool showsMatrix = leftTab_ == 0;
    const float wanted =
        showsMatrix ? matrixHeight(context_, ui::widthOf(room.content)) : layersHeight(context_);
    const Bounds top =
        ui::cutTop(room.content, std::floor(std::min(wanted, 0.58f * ui::heightOf(room.content))));
    if (showsMatrix) {
        if (ui::iconButtonAtRight(room.header, "enlarge matrix", icon::frame,
                                  "Show the matrix large")) {
            context_.dialog = Dialog::Matrix;
        }
        drawPinButton(context_, room.header, false);
        drawMatrix(context_, "matrix", top);
    } else {
        drawLayers(context_, top);
    }
    ui::cutTop(room.content, ui::gap);
    const Bounds line = ui::cutTop(room.content, 1);
    ui::fill({line.lower - Vec2{ui::padding, 0}, line.upper + Vec2{ui::padding, 0}}, theme::border);
    ui::cutTop(room.content, 10);
    bodyList_.draw(context_, room.content);
}

void Workspace::drawRightPane(PaneRoom room) {
    std::vector<ui::Tab> tabs = {{"Filter"}, {"Inspector"}};
    if (toolbox_.kind() == ToolKind::Probe) {
        tabs.push_back({"Probe"});
    }
    int tab = static_cast<int>(context_.rightTab);
    ui::tabs(room.header, tabs, tab);
    context_.rightTab = static_cast<RightTab>(tab);
    if (context_.rightTab == RightTab::Inspector) {
        drawInspector(context_, room.content);
        return;
    }
    filterPanel_.drawBitCount(context_, room.header);
    if (context_.rightTab == RightTab::Filter) {
        filterPanel_.draw(context_, room.content);
    } else {
        drawProbe(context_, room.content, filterPanel_.bitsShown(context_));
    }
}

void Workspace::drawBottomPane(PaneRoom room) {
    const ui::Tab misses{"Misses", context_.frame->misses->groups.size(), theme::pass};
    ui::tabs(room.header, {{"Timeline"}, misses, {"Events"}, problemsTab(context_), {"Profile"}},
             bottomTab_);
    switch (bottomTab_) {
    case 0:
        timelinePanel_.draw(context_, room);
        break;
    case 1:
        missPanel_.draw(context_, room);
        break;
    case 2:
        eventPanel_.draw(context_, room);
        break;
    case 3:
        drawProblems(context_, room);
        break;
    default:
        profilePanel_.draw(context_, room.content);
    }
}

} // namespace sieve::testbed
