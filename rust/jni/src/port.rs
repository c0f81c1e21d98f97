//! A session, with the memory through which the shim talks to it.

use outbox_router_core::Session;
use outbox_router_core::boundary::{Area, Change, Command, Status};

#[derive(Default)]
pub struct Port {
    session: Session,
    request: Vec<u64>,
    /// Where the words and the chars were when the shim last took views of them.
    viewed: [(usize, usize); 2],
}

impl Port {
    pub fn sibling(&self) -> Self {
        Self { session: self.session.sibling(), ..Self::default() }
    }

    #[inline]
    pub fn route(&mut self, change: Change, words: usize) -> u64 {
        if cfg!(feature = "provoke-panic") {
            panic!("provoked for a test");
        }
        let answer = self.session.route(change, &self.request[..words]);
        self.noting_move(answer)
    }

    pub fn call(&mut self, command: u32, words: usize) -> u64 {
        let command = Command::from_code(command).expect("a known command");
        let answer = self.session.call(command, &self.request[..words]);
        if command == Command::Shrink {
            self.request = Vec::new();
        }
        self.noting_move(answer)
    }

    /// The shim reads no area unless words are written, so until then it need not hear of a move.
    #[inline]
    fn noting_move(&self, answer: u64) -> u64 {
        let has_moved = answer & Status::Written as u64 != 0 && self.reply_areas() != self.viewed;
        if has_moved { answer | Status::Moved as u64 } else { answer }
    }

    /// Address and size in bytes.
    pub fn view(&mut self, area: Area, request_bytes: usize) -> (*mut u8, usize) {
        let index = match area {
            Area::Request => {
                self.request.reserve_exact(request_bytes.div_ceil(8).saturating_sub(self.request.len()));
                self.request.resize(self.request.capacity(), 0);
                return (self.request.as_mut_ptr().cast(), size_of_val(&self.request[..]));
            }
            Area::Words => 0,
            Area::Chars => 1,
        };
        self.viewed[index] = self.reply_areas()[index];
        let (address, bytes) = self.viewed[index];
        (address as *mut u8, bytes.min(i32::MAX as usize))
    }

    /// Whole capacities, so that views outlast replies of any length. The shim reads only what a
    /// reply has written, and writes nothing here.
    #[inline]
    fn reply_areas(&self) -> [(usize, usize); 2] {
        let (words, chars) = (self.session.words(), self.session.chars());
        [(words.as_ptr() as usize, words.capacity() * 4), (chars.as_ptr() as usize, chars.capacity() * 2)]
    }
}
