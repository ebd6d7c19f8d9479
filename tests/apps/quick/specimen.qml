// The contract suite's application, in Qt Quick Controls. specimen_qt.cpp is its twin.

import QtQuick 2.15
import QtQuick.Controls 2.15
import QtQuick.Layouts 1.15
import QtQuick.Window 2.15

ApplicationWindow {
    id: root

    property int presses: 0

    function say(text) { status.text = text }
    function crashInHandler() { throw new Error("about to crash") }
function spin() { Qt.callLater(spin) }
    // Qt 5 has no such module.
    function openChooser() {
        Qt.createQmlObject('import QtQuick.Dialogs; FileDialog { title: "Choose" }', root).open()
    }

    title: "Specimen"
    visible: true
    width: 400
    height: 900

    menuBar: MenuBar {
        Menu {
            title: "&Window"
            MenuItem { text: "Modal"; onTriggered: question.open() }
            MenuItem { text: "Modeless"; onTriggered: finder.show() }
MenuItem { text: "Open"; onTriggered: openChooser() }
            MenuItem { text: "Quit"; onTriggered: Qt.quit() }
        }
        Menu {
            title: "&Edit"
            MenuItem { text: "Never"; enabled: false }
            MenuItem { text: "Wrap"; checkable: true }
            Menu {
                title: "More"
                MenuItem { text: "Deep"; onTriggered: say("deep") }
            }
            Menu {
                title: "Recent"
                onAboutToShow: latest.model = 1
                Repeater {
                    id: latest
                    model: 0
                    MenuItem { text: "Latest"; onTriggered: say("latest") }
                }
            }
        }
        Menu {
            title: "&Time"
            MenuItem { text: "Soon"; onTriggered: soon.start() }
            MenuItem { text: "Much later"; onTriggered: muchLater.start() }
            MenuItem { text: "Worker"; onTriggered: worker.sendMessage(0) }
            MenuItem {
                text: "Date"
                onTriggered: say(Qt.formatDateTime(new Date(), "yyyy-MM-dd hh:mm:ss"))
            }
            MenuItem { text: "Spin"; onTriggered: { spin(); say("spinning") } }
            MenuItem { text: "Crash"; onTriggered: crashInHandler() }
            MenuItem { text: "Fail"; onTriggered: Qt.exit(3) }
            MenuItem { text: "Hang"; onTriggered: { while (true) {} } }
        }
    }

    Timer { id: soon; interval: 300; onTriggered: say("soon") }
    Timer { id: muchLater; interval: 60000; onTriggered: say("much later") }
    WorkerScript { id: worker; source: "worker.js"; onMessage: say("worked") }

    Dialog {
        id: question
        title: "Question"
        modal: true
        standardButtons: Dialog.Yes
        onAccepted: say("answered")
        onRejected: say("not answered")
    }

    Window {
        id: finder
        title: "Finder"
        width: 400
        height: 60
        Row {
            Label { text: "Query" }
            TextField {}
            Button { text: "Search"; onClicked: say("searched") }
        }
    }

    Column {
        Label { id: status; text: "ready" }
        Button { text: "Press"; onClicked: say(++root.presses) }
        Row { Label { text: "Name" } TextField { text: "old" } }
        Row { Label { text: "Notes" } TextArea { width: 200; height: 60 } }
        CheckBox { text: "Agree" }
        RadioButton { text: "Small"; checked: true }
        RadioButton { text: "Large" }
        Row { Label { text: "Colour" } ComboBox { model: ["Red", "Green", "Blue"] } }
        Row { Label { text: "Copies" } SpinBox {} }
        Row { Label { text: "Volume" } Slider { to: 99; stepSize: 1 } }
        Row {
            Label { text: "Fruit" }
            ListView {
                id: fruit
                width: 200
                height: 120
                model: ["Apple", "Pear", "Plum"]
                delegate: ItemDelegate { text: modelData; onClicked: fruit.currentIndex = index }
            }
        }
        TabBar { id: tabs; width: 200; TabButton { text: "First" } TabButton { text: "Second" } }
        StackLayout {
            width: 200
            height: 40
            currentIndex: tabs.currentIndex
            Label { text: "Nothing here" }
            Button { text: "Inner"; onClicked: say("inner") }
        }
        Item {
            width: 200
            height: 40
            Button { text: "Covered"; onClicked: say("covered") }
            Button { text: "Cover"; onClicked: say("cover") }
        }
        Flickable {
            width: 150
            height: 80
            clip: true
            contentHeight: 2000
            Button { y: 1900; text: "Far"; onClicked: say("far") }
        }
    }
}
