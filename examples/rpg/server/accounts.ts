// A name's first login sets its password. A real game would check a token from its own login service here.
import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { defineAccounts } from "populace";

const FOLDER = "saves/passwords";
const SALT_BYTES = 16;

async function saltedHash(password: string, salt: Buffer): Promise<Buffer> {
  return Buffer.concat([salt, (await promisify(scrypt)(password, salt, 32)) as Buffer]);
}

export const accounts = defineAccounts({
  async authenticate({ name = "", token: password }) {
    if (!/^[A-Za-z]{2,16}$/.test(name) || !password)
      return { refuse: "Give a name of 2 to 16 letters, and a password." };
    const account = name.toLowerCase();
    const file = `${FOLDER}/${account}.hash`;
    if (!existsSync(file)) {
      const hash = await saltedHash(password, randomBytes(SALT_BYTES));
      mkdirSync(FOLDER, { recursive: true });
      writeFileSync(file, hash, { flag: "wx" });
    }
    const stored = readFileSync(file);
    const isRight = timingSafeEqual(stored, await saltedHash(password, stored.subarray(0, SALT_BYTES)));
    return isRight ? { account, name: account, proto: "Hero" } : { refuse: "That password is wrong." };
  },
});
