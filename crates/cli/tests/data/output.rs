//! Where results go, and where they must not.

use std::fs::{self, File};

use super::{AXES, Desk};
use crate::support::{command, files_in, run};

const FIT: &str = "fit axes.csv --latent 1";
const SCORE: &str = "score latent-1.json axes.csv";

#[test]
fn an_input_is_never_written_over() {
    let desk = Desk::new();
    fs::hard_link(desk.path("axes.csv"), desk.path("hard.svg")).unwrap();
    desk.with("q.csv", "");
    for arguments in [
        format!("{FIT} --out ./axes.csv"),
        format!("{FIT} --plot hard.svg"),
        format!("{SCORE} --out latent-1.json"),
        format!("{SCORE} --encoder q.csv --out q.csv"),
        "fit - --latent 1 --out axes.csv".to_owned(),
    ] {
        desk.elbo_reading("axes.csv", &arguments).refuses_with("the same file as an input");
    }
    for arguments in [FIT, SCORE] {
        let appended = File::options().append(true).open(desk.path("axes.csv")).unwrap();
        run(command(arguments).current_dir(&desk.0).stdout(appended)).refuses_with("the same file as an input");
    }
    assert_eq!(desk.read("axes.csv"), AXES);
}

#[test]
fn destinations_are_checked_before_the_data_are_read() {
    let desk = Desk::new();
    desk.with("locked.json", "");
    let mut permissions = fs::metadata(desk.path("locked.json")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("locked.json"), permissions).unwrap();
    for (flags, words) in [
        ("--out a.svg --plot ./a.svg", "--out and --plot name the same file"),
        ("--out - --plot -", "--out and --plot name the same file"),
        ("--out nowhere/m.json", "there is no folder"),
        ("--out .", "it is a folder"),
        ("--out new/", "it is a folder"),
        ("--out locked.json", "it is read-only"),
        ("--plot a.png", "must end in .svg"),
    ] {
        desk.elbo(&format!("fit absent.csv --latent 1 {flags}")).refuses_with(words);
    }
}

#[test]
fn a_failed_run_leaves_everything_as_it_was() {
    let desk = Desk::new();
    // The fault comes after some blocks of scores have been written.
    let rows = format!("1,2,{}\n", "x".repeat(1000)).repeat(10_000);
    desk.with("old", "precious").with("late.csv", format!("a,b,note\n{rows}oops,1,x\n"));
    let before = files_in(desk.0.path());
    desk.elbo("score latent-1.json late.csv --out old").refuses_with("line 10002");
    desk.elbo("fit late.csv --latent 1 --out old --plot new.svg").refuses_with("line 10002");
    assert_eq!((desk.read("old"), files_in(desk.0.path())), ("precious".to_owned(), before));
    let scores = desk.elbo(SCORE).exits(0).stdout;
    assert_eq!(desk.elbo(&format!("{SCORE} --out old")).exits(0).stdout, "");
    assert_eq!(desk.read("old"), scores);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let desk = Desk::new();
    for arguments in [FIT, SCORE] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(run(command(arguments).current_dir(&desk.0).stdout(writer)).exits(0).stderr, "");
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    let mode = |name| fs::metadata(desk.path(name)).unwrap().permissions().mode();
    symlink("axes.csv", desk.path("to-input")).unwrap();
    desk.elbo(&format!("{FIT} --out to-input")).refuses_with("the same file as an input");

    symlink("m.json", desk.path("link")).unwrap();
    desk.elbo(&format!("{FIT} --out link")).exits(0);
    assert_eq!(mode("m.json"), mode("axes.csv"));
    fs::set_permissions(desk.path("m.json"), fs::Permissions::from_mode(0o640)).unwrap();
    desk.elbo(&format!("{SCORE} --out link")).exits(0);
    assert!(desk.path("link").is_symlink() && desk.read("m.json").starts_with("row,"));
    assert_eq!(mode("m.json") & 0o777, 0o640);

    assert_eq!(desk.elbo(&format!("{SCORE} --out /dev/null")).exits(0).stdout, "");
    let piped = desk.elbo(&format!("{FIT} --out /dev/stdout")).exits(0);
    assert!(piped.json()["format"] == 1 && piped.stderr.contains("noise variance"));
}
