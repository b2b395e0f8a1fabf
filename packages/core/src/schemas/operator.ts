import { z } from "zod";
import { keyId, signature, uuidV7 } from "./names.js";

const personName = z
  .string()
  .max(64)
  .regex(/^[^\p{C}\s]+( [^\p{C}\s]+)*$/u, "expected a person's name, with single spaces between its words");

export const enrolmentSchema = z.strictObject({
  id: uuidV7.describe("Good once, for 30 s around its own time"),
  key: keyId,
  name: personName.describe("Whose key it is. The keys of one name have one vote."),
  isNewPerson: z.boolean().describe("That they have no operator's key yet, under any name"),
  signature,
});
export type Enrolment = z.infer<typeof enrolmentSchema>;

export const operatorSchema = z.strictObject({
  key: keyId,
  name: z.string().optional(),
  enrolled: z.strictObject({ by: keyId, at: z.number() }).optional().describe("Absent for a key of the configuration"),
});
export type OperatorView = z.infer<typeof operatorSchema>;
