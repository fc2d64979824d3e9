use protocol::Name;
use rules::Variant;

use super::{device::Device, samples::STORAGE_V3};
use crate::coach::homework::Task;

fn puzzle(id: u32) -> Task {
    Task::Puzzle {
        id,
        variant: Variant::default(),
    }
}

#[test]
fn a_stored_draft_opens_and_two_tabs_add_to_the_same_one() {
    let device = Device::holding(STORAGE_V3);
    let (mut first, mut second) = (device.tab(), device.tab());
    assert_eq!(second.homework_draft().tasks, [puzzle(17)]);
    first.change_homework_draft(&|draft| _ = draft.add(puzzle(1)));
    second.change_homework_draft(&|draft| _ = draft.add(puzzle(2)));
    let draft = device.tab().homework_draft();
    assert_eq!(draft.tasks, [17, 1, 2].map(puzzle));
    assert_eq!(draft.title.as_str(), "Week 1");
}

#[test]
fn a_title_is_kept_before_there_is_a_task() {
    for typed in ["कक्षा 5 ", " a&b=c%", "👩‍👩‍👧 x", &"long ".repeat(30), ""]
    {
        let (device, title) = (Device::default(), Name::new(typed));
        (device.tab()).change_homework_draft(&|draft| draft.title = title.clone());
        let mut later = device.tab();
        assert_eq!(later.homework_draft().title, title);
        assert_eq!(later.new_troubles(), []);
    }
}

#[test]
fn an_import_brings_a_draft_but_replaces_none() {
    let export = Device::holding(STORAGE_V3).tab().export();
    let mut saves = Device::default().tab();
    assert!(saves.import(export.as_bytes()).unwrap().homework);
    saves.change_homework_draft(&|draft| draft.tasks = vec![puzzle(1)]);
    assert!(!saves.import(export.as_bytes()).unwrap().homework);
    assert_eq!(saves.homework_draft().tasks, [puzzle(1)]);
}
