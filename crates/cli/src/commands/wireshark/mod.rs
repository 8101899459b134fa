//! The plug-in for Wireshark.
//!
//! It is one Lua file, which registers a field for each of every message's, and decodes nothing. For each
//! capture it runs this command once, and is fed the tree of every frame, ready to be drawn.

mod feed;
mod fields;
mod items;
mod lines;
mod open_files;
mod places;
mod script;

use std::path::PathBuf;
use std::{env, fs, io};

use gamewire::gamewire_core::__private::Escaped;

use crate::arguments::{PlugInFolder, Wireshark};
use crate::failure::{Failure, tell};
use crate::output::Output;

pub(crate) fn wireshark(action: &Wireshark) -> Result<(), Failure> {
    match action {
        Wireshark::Install(folder) => install(&PlugInFile::new(folder)?),
        Wireshark::Uninstall(folder) => uninstall(&PlugInFile::new(folder)?),
        Wireshark::Print => Output::new().print(&script::script()),
        Wireshark::Feed(arguments) => feed::feed(arguments),
    }
}

fn install(file: &PlugInFile) -> Result<(), Failure> {
    file.is_there()?;
    let folder = file.0.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| fs::write(&file.0, script::script()))
        .map_err(|it| file.failure("write", &it))?;
    tell(format_args!("wrote {}. Start Wireshark anew, and open a capture as always", file.name()));
    Ok(())
}

fn uninstall(file: &PlugInFile) -> Result<(), Failure> {
    if file.is_there()? {
        fs::remove_file(&file.0).map_err(|error| file.failure("remove", &error))?;
        tell(format_args!("removed {}", file.name()));
    } else {
        tell(format_args!("there is no {}", file.name()));
    }
    Ok(())
}

struct PlugInFile(PathBuf);

impl PlugInFile {
    fn new(PlugInFolder { dir }: &PlugInFolder) -> Result<Self, Failure> {
        let personal = || match cfg!(windows) {
            true => Some(PathBuf::from(env::var_os("APPDATA")?).join("Wireshark").join("plugins")),
            false => Some(env::home_dir()?.join(".local/lib/wireshark/plugins")),
        };
        let unknown = || Failure::Usage("the home folder is not known: give --dir".to_owned());
        Ok(Self(dir.clone().or_else(personal).ok_or_else(unknown)?.join("gamewire.lua")))
    }

    /// A file of the user's own that has the name is an error, so that it is not lost.
    fn is_there(&self) -> Result<bool, Failure> {
        match fs::read(&self.0) {
            Ok(text) if text.is_empty() || text.starts_with(script::FIRST_WORDS.as_bytes()) => {
                Ok(true)
            }
            Ok(_) => Err(Failure::Usage(format!(
                "{} was not written by gamewire; move it away first",
                self.name()
            ))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            Err(error) => Err(self.failure("read", &error)),
        }
    }

    fn name(&self) -> String {
        Escaped::bare(&self.0.to_string_lossy()).to_string()
    }

    fn failure(&self, verb: &str, error: &io::Error) -> Failure {
        Failure::Usage(format!("cannot {verb} {}: {error}", self.name()))
    }
}
